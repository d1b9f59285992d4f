// Zooms a projected page's picture until the screen is full. See `project` in ../navigation.py.

const PICTURE = "[class*=st-key-projected_]";
const COMPONENT = "[data-testid=stBidiComponentIsolated]";
const ENTER = ".st-key-enter_projector button";
const EXIT = ".st-key-exit_projector button";
const NARROWEST_PICTURE = 480; // pixels, before the zoom
const ZOOM_STEPS = 20; // from one whole number to the next
const LEAST_ZOOM = 0.8;

function addProjector() {
  // An embedded picture has no way out, and its button is hidden.
  const exit = () => document.querySelector(EXIT)?.offsetParent && document.querySelector(EXIT).click();
  const hasOwnMenuOpen = ({ shadowRoot }) => shadowRoot?.querySelector(":popover-open");
  const isMenuOpen = () => document.querySelector(POPOVER) || [...app.querySelectorAll(COMPONENT)].some(hasOwnMenuOpen);
  let lastKey;
  listen("click", ({ target }) => {
    // Where full screen is refused, as on an iPhone, the picture fills the window.
    if (target.closest?.(ENTER)) document.documentElement.requestFullscreen?.().catch(() => {});
    if (target.closest?.(EXIT) && document.fullscreenElement) document.exitFullscreen();
  });
  listen("fullscreenchange", () => document.fullscreenElement || exit());
  listen("keydown", (event) => {
    lastKey = event.key;
    if (event.key === "Escape" && !event.isComposing && !isMenuOpen()) exit();
  });
  // Space belongs to the picture, so Share keeps the focus only for someone who came by Tab.
  listen("focusin", ({ target }) => {
    if (lastKey !== "Tab" && target.closest?.(".st-key-masthead")?.querySelector(EXIT)) target.blur();
  });
  // A fit changes sizes, which an observer must not do in its own turn.
  let frame;
  const sizes = new ResizeObserver(() => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(fitPicture);
  });
  onDrawn(() => {
    sizes.disconnect();
    if (app.querySelector(EXIT)) for (const each of [scroller(), ...scroller().children]) sizes.observe(each);
  });
}

function fitPicture() {
  const main = scroller();
  if (!main.querySelector(EXIT) || !main.querySelector(PICTURE)) return;
  const fits = (steps) => {
    main.style.setProperty("--zoom", steps / ZOOM_STEPS);
    return main.scrollHeight <= main.clientHeight && main.scrollWidth <= main.clientWidth;
  };
  let [low, high] = [LEAST_ZOOM, main.clientWidth / NARROWEST_PICTURE].map((zoom) => Math.floor(zoom * ZOOM_STEPS));
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  fits(low);
}
