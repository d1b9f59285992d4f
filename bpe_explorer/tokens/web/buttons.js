// Buttons for the components of Encode and Vocabulary.

function makeButton(label, act) {
  return Object.assign(make("button", "", label), { onclick: act });
}

// On a plain-HTTP host, navigator.clipboard is that of ../../server/web/controls.js.
function makeCopyButton(label, currentText) {
  const button = makeButton(label, async () => {
    button.textContent = await navigator.clipboard.writeText(await currentText()).then(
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
