// Buttons for the components of Encode and Vocabulary.

function makeButton(label, act) {
  const button = make("button", "", label);
  button.type = "button";
  button.addEventListener("click", act);
  return button;
}

// A page served over plain HTTP, as in a classroom's own network, has no navigator.clipboard.
async function copyText(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  if (!document.execCommand("copy")) throw new Error("The browser refused to copy.");
}

function makeCopyButton(label, currentText) {
  const button = makeButton(label, async () => {
    button.textContent = await Promise.resolve(currentText()).then(copyText).then(
      () => "Copied",
      () => "Not allowed",
    );
    setTimeout(() => (button.textContent = label), 1500);
  });
  button.className = "copy";
  button.ariaLive = "polite";
  return button;
}

// Each chip in `group` acts on a click, on Enter and on Space.
function onChoosingChip(group, act) {
  const choose = (event) => {
    const chip = event.target.closest(".chip");
    if (!chip || (event.key && event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    act(chip);
  };
  for (const type of ["click", "keydown"]) group.addEventListener(type, choose);
}
