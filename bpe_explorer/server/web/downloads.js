// A download waits until the server has seen every edit, so the file matches the screen.
// It goes by the pointer, as the edit's rerun may move or replace the button in mid-click.

function addDownloads(page) {
  const keyOf = ({ target }) => target.closest?.("[class*=st-key-download_]")?.className.match(/st-key-\S+/)[0];
  let pressed, held;
  const hold = async (key) => {
    if (key === held) return;
    held = key;
    await page.roundTrip();
    held = null;
    document.querySelector(`.${key} button`)?.click();
  };
  listen("pointerdown", (event) => (pressed = event.button === 0 && { key: keyOf(event), x: event.x, y: event.y }));
  listen("pointerup", ({ x, y }) => pressed?.key && Math.hypot(x - pressed.x, y - pressed.y) < 10 && hold(pressed.key));
  listen("click", (event) => {
    if (!event.isTrusted || !keyOf(event)) return;
    event.stopPropagation();
    hold(keyOf(event));
  });
}
