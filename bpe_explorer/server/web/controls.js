// Small mends to Streamlit's own controls.

const POPOVER = "[data-testid=stPopoverBody]";

function mendControls() {
  listen("keydown", commitOnKey);
  listen("click", ({ detail, target }) => {
    // After a click on a choice, the arrow keys belong to the stepper again.
    if (detail) setTimeout(() => target.closest?.("[role=radio]")?.blur());
    // Streamlit closes the drawer of pages only in a browser that says it is on a phone.
    if (target.closest?.("[data-testid=stSidebar] a")) {
      setTimeout(() => document.querySelector("[data-testid=stSidebarCollapseButton] button")?.click());
    }
  });
  onDrawn(() => {
    // In a corpus or an answer, a capital that a phone adds makes another token.
    for (const box of document.querySelectorAll("textarea, input[type=text]")) box.setAttribute("autocapitalize", "off");
    scrollTable();
  });
  // Popovers lie outside the app's element, and would not get its light or dark.
  const shareScheme = () => (document.body.style.colorScheme = getComputedStyle(app).colorScheme);
  new MutationObserver(shareScheme).observe(app, { attributeFilter: ["class"] });
  shareScheme();
  // A plain-HTTP host has no clipboard, and copy buttons would do nothing.
  navigator.clipboard ??= { writeText: copyByCommand };
}

function commitOnKey({ key, target, ctrlKey, metaKey }) {
  // Escape closes a popover, and would take what was typed there with it.
  if (key === "Escape" && target.matches?.(`${POPOVER} :is(input, textarea):not([role=combobox])`)) {
    target.closest(POPOVER).focus();
    target.blur();
  }
  if (key === "Enter" && (ctrlKey || metaKey) && target.matches?.(CORPUS_BOX)) {
    setTimeout(() => document.querySelector(".st-key-train button").click());
  }
}

// Streamlit's table has no way to ask for a row. It can scroll once it has been given its height.
function scrollTable() {
  const request = document.querySelector("[data-scroll-table]")?.dataset.scrollTable;
  const table = request && scroller().querySelector(".dvn-scroller");
  if (!table || table.request === request || table.scrollHeight <= table.clientHeight) return;
  table.request = request;
  table.scrollTop = parseInt(request);
}

async function copyByCommand(text) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  // Safari copies only while something is selected.
  getSelection().selectAllChildren(document.body);
  const isCopied = document.execCommand("copy");
  getSelection().removeAllRanges();
  if (!isCopied) throw new Error("The browser refused to copy.");
}

// The first Tab of the page leads to a button, which puts the focus on the control that was offered.
function addSkipLink() {
  const skip = Object.assign(document.createElement("button"), { className: "bpe-skip", textContent: "Skip to the stepper" });
  document.body.prepend(skip);
  onDrawn(() => (skip.hidden = !skip.control?.isConnected));
  return (control) => Object.assign(skip, { control, hidden: false, onclick: () => control.focus() });
}
