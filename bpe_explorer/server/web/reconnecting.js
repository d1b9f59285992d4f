// After a restart Streamlit waits for a click, and spends it on a session that knows nothing.
// So we wake the new session at once, and then put back what was being typed.

function addReconnecting(page) {
  let edited, wasCutOff;
  listen("input", ({ target }) => (edited = target));
  onDrawn(async () => {
    if (!page.isConnected) wasCutOff = true;
    if (!page.isConnected || !wasCutOff) return;
    wasCutOff = false;
    const { ariaLabel, value } = edited?.isConnected ? edited : {};
    await page.roundTrip();
    if (!ariaLabel) return;
    await page.roundTrip(); // a box takes its value only after it is drawn, which would undo ours
    const box = [...document.querySelectorAll("textarea, input")].find((each) => each.ariaLabel === ariaLabel);
    if (!box || box.value === value) return;
    box.focus();
    box.select();
    document.execCommand("insertText", false, value);
  });
}
