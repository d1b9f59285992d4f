// Zooms a projected page's picture until the screen is full. See `project` in ../navigation.py.

const PICTURE = "[class*=st-key-projected_]";
const ENTER = ".st-key-enter_projector button";
const EXIT = ".st-key-exit_projector button";
const NARROWEST_PICTURE = 480; // pixels, before the zoom
const ZOOM_STEPS = 20; // from one whole number to the next
const LEAST_ZOOM = 0.8;

function addProjector(app) {
  const exit = () => document.querySelector(EXIT)?.click();
  window.addEventListener("click", ({ target }) => {
    // Where full screen is refused, as on an iPhone, the picture fills the window.
    if (target.closest?.(ENTER)) document.documentElement.requestFullscreen?.().catch(() => {});
    if (target.closest?.(EXIT) && document.fullscreenElement) document.exitFullscreen();
  });
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || exit());
  window.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !document.querySelector("[data-testid=stPopoverBody]")) exit();
  });
  // A fit changes sizes, which an observer must not do in its own turn.
  const fitSoon = () => requestAnimationFrame(fitPicture);
  const sizes = new ResizeObserver(fitSoon);
  const watchSizes = () => {
    sizes.disconnect();
    if (app.querySelector(EXIT)) app.querySelectorAll(`${MAIN}, ${MAIN} > *`).forEach((each) => sizes.observe(each));
  };
  new MutationObserver(watchSizes).observe(app, { attributeFilter: ["data-test-script-state"] });
  watchSizes();
}

function fitPicture() {
  const main = document.querySelector(MAIN);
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
