// The address bar, Back and Forward, and each page's place of scroll.

const SCROLL_HOLD_MS = 3000;

// Streamlit adds a history entry for each change of the query, so Back would never leave a page.
// And it keeps the scroll from page to page, where a new page should start at its top.
function addHistory() {
  const places = new Map();
  let [path, onNewQuery] = [location.pathname, null];
  let actedAt; // the address at the visitor's latest action, or null if that was Back or Forward
  const notePlace = () => places.set(path, scroller().scrollTop);
  const turnPage = (top) => {
    [path, onNewQuery] = [location.pathname, null];
    holdScroll(top);
  };
  for (const type of ["click", "keydown"]) listen(type, () => (actedAt = new URL(location)));
  listen("click", ({ target }) => {
    notePlace(); // by the time that the address changes, the old page is gone
    if (target.closest?.(".st-key-next_chapter button")) holdScroll(0);
  });
  history.pushState = (state, title, address) => {
    if (new URL(address ?? "", location).pathname === location.pathname) {
      history.replaceState(state, title, address);
      setTimeout(() => onNewQuery?.());
    } else if (actedAt !== null) { // or else it is a late reply for the page that Back has left
      // The new page's query may have come before its path.
      if (actedAt?.pathname === location.pathname) history.replaceState(state, title, actedAt);
      History.prototype.pushState.call(history, state, title, address);
      turnPage(0);
    }
  };
  listen("popstate", () => {
    if (path === location.pathname) return;
    actedAt = null;
    notePlace();
    turnPage(places.get(location.pathname) ?? 0);
  });
  // Sets one number of the address, without a rerun. `mend` is called if the server then writes its own.
  return function showInAddress(name, number, mend) {
    onNewQuery = mend;
    const query = new URLSearchParams(location.search);
    if (Number(query.get(name)) === number) return;
    if (number) query.set(name, number);
    else query.delete(name);
    writeQuery(query);
  };
}

function writeQuery(query) {
  for (const [name, value] of new URLSearchParams(location.search)) {
    if (name.startsWith("embed") && !query.has(name, value)) query.append(name, value); // Streamlit's own
  }
  const corpus = query.get("corpus"); // goes last, as in ../../corpus/links.py
  query.delete("corpus");
  if (corpus !== null) query.append("corpus", corpus);
  history.replaceState(history.state, "", `?${query}`);
  // As Streamlit tells a host such as Community Cloud, whose address bar the visitor sees.
  parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: `?${query}` }, "*");
}

// In a frame of the same origin, Streamlit takes the outer page's address for the app's.
// That is right only on Community Cloud, which frames the app from under /~/+/.
function framedAddress() {
  if (frameElement && !location.pathname.startsWith("/~/+/")) return location.origin + location.pathname;
}

// A page arrives piece by piece, so the place is held until it is whole or the visitor moves.
function holdScroll(top) {
  const hold = (holdScroll.latest = {});
  for (const type of ["wheel", "touchstart", "pointerdown", "keydown"]) {
    window.addEventListener(type, () => (hold.isOver = true), { once: true, capture: true });
  }
  const frame = (now) => {
    if (!page.isIdle || !hold.until) hold.until = now + SCROLL_HOLD_MS;
    if (hold !== holdScroll.latest || hold.isOver || now > hold.until) return;
    scroller().scrollTop = top;
    if (top) requestAnimationFrame(frame);
  };
  frame(performance.now());
}
