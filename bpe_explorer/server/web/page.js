// With projector.js, every script that relies on Streamlit's DOM. tests/browser/test_streamlit.py tries each.

const APP = "[data-testid=stApp]";
const MAIN = "[data-testid=stMain]";
const DOWNLOAD = "[class*=st-key-download_]";
const CORPUS_BOX = ".st-key-corpus_box textarea";
const TRAIN = ".st-key-train button";
const SCROLL_HOLD_MS = 3000;

class Page {
  constructor() {
    const on = (type, listener) => window.addEventListener(type, listener.bind(this), true);
    this.tab = { id: Math.random(), latest: {} };
    on("click", ({ target }) => target.closest?.(".st-key-clear_storage button") && this.startAfresh());
    on("beforeinput", this.divertPaste);
    on("input", ({ target }) => (this.edited = target));
    on("keydown", this.commitOnKey);
    on("pointerdown", mendBoxes);
    on("click", ({ target }) => target.closest?.(".st-key-next_chapter button") && holdScroll(0));
    // After a click on a choice, the arrow keys belong to the stepper again.
    on("click", ({ detail, target }) => detail && setTimeout(() => target.closest?.("[role=radio]")?.blur()));
    for (const type of ["pointerdown", "pointerup", "click"]) on(type, this.holdDownload);
    this.app = document.querySelector(APP);
    const attributeFilter = ["data-test-connection-state", "data-test-script-state"];
    new MutationObserver(() => this.follow()).observe(this.app, { attributeFilter });
    // Popovers lie outside the app's element, and would not get its light or dark.
    const shareScheme = () => (document.body.style.colorScheme = getComputedStyle(this.app).colorScheme);
    new MutationObserver(shareScheme).observe(this.app, { attributeFilter: ["class"] });
    shareScheme();
    addProjector(this.app);
    mendHistory(() => setTimeout(() => this.mendAddress?.()));
    // A plain-HTTP host has no clipboard, and Streamlit's copy button would do nothing.
    navigator.clipboard ??= { writeText: copyByCommand };
  }

  async startAfresh() {
    this.isClearing = true;
    await clearStorage();
    location.replace(location.pathname);
  }

  async receive(payload, send) {
    if (this.isClearing) return;
    const isNewSession = payload.session !== this.payload?.session;
    Object.assign(this, { payload, send });
    if (isNewSession) {
      const kept = keptStates();
      // With nothing to restore, a first visit costs no second run.
      this.isRestoring = payload.wanted.length + Object.keys(kept).length > 0;
      if (this.isRestoring) this.stored = { kept, texts: await keptTexts(payload.wanted) };
      if (this.isRestoring) this.send("stored", this.stored);
    }
    if (this.payload.isRestored) Object.assign(this, { isRestoring: false, stored: null });
    if (!this.isRestoring) keepStates(this.payload.kept);
    for (const [kind, key, text] of payload.texts) keepText(this.tab, kind, key, text ?? this.pasted);
    this.follow();
  }

  // One number of the address, without a rerun. `mend` is called if the server then writes its own.
  showInAddress(name, number, mend) {
    const { pathname } = location;
    this.mendAddress = () => location.pathname === pathname && mend?.();
    writeAddress(name, number);
  }

  // The first Tab of the page leads to a button, which puts the focus on this control.
  offerSkipTo(control) {
    this.skip ??= Object.assign(document.createElement("button"), { className: "bpe-skip", textContent: "Skip to the stepper" });
    Object.assign(this.skip, { control, hidden: false, onclick: () => control.focus() });
    document.body.prepend(this.skip);
  }

  get isSharing() {
    return Boolean(document.querySelector(".st-key-share_link"));
  }

  ping() {
    this.send("ping", (this.lastPing = Date.now()));
  }

  follow() {
    const { testConnectionState, testScriptState } = this.app.dataset;
    // After a restart Streamlit waits for a click, and spends it on a session that knows nothing.
    if (testConnectionState !== "CONNECTED") {
      if (!this.wasCutOff && this.edited?.isConnected) this.draft = [this.edited.ariaLabel, this.edited.value];
      this.wasCutOff = true;
    } else if (this.wasCutOff) {
      this.wasCutOff = false;
      this.session = this.payload.session;
      this.ping();
    } else if (testScriptState === "notRunning" && !this.isRestoring) {
      const isAnswered = this.payload.ping === this.lastPing || this.payload.session !== this.session;
      if (isAnswered) setTimeout(() => this.resume(), 50); // once the last elements are drawn
    }
  }

  resume() {
    if (this.wasCutOff || this.app.dataset.testScriptState !== "notRunning") return;
    mendBoxes();
    scrollTable();
    if (this.skip) this.skip.hidden = !this.skip.control.isConnected;
    const { held, draft } = this;
    this.held = this.draft = null;
    if (held) document.querySelector(`.${held} button`)?.click();
    const box = draft && [...document.querySelectorAll("textarea, input")].find((each) => each.ariaLabel === draft[0]);
    if (!box || box.value === draft[1]) return;
    box.focus();
    box.select();
    document.execCommand("insertText", false, draft[1]);
  }

  // A download waits until the server has seen every edit, so the file matches the screen.
  // It goes by the pointer, as the edit's rerun may move or replace the button in mid-click.
  holdDownload(event) {
    if (!event.isTrusted) return;
    const classes = [...(event.target.closest?.(DOWNLOAD)?.classList ?? [])];
    let name = classes.find((each) => each.startsWith("st-key-"));
    if (event.type === "pointerdown") {
      this.pressed = name && event.button === 0 && { name, x: event.x, y: event.y };
      return;
    }
    if (event.type === "pointerup") {
      const { pressed } = this;
      name = pressed && Math.hypot(event.x - pressed.x, event.y - pressed.y) < 10 && pressed.name;
    } else if (name) {
      event.stopPropagation();
    }
    if (!name || name === this.held) return;
    Object.assign(this, { held: name, session: this.payload.session });
    this.ping();
  }

  // Some pastes go straight to the server instead of into a box: a corpus that replaces the one in
  // use, a long one, which the browser would take seconds to lay out, and a lone surrogate, which
  // Streamlit cannot send from a box.
  divertPaste(event) {
    const { target, data: pasted } = event;
    if (!pasted || event.isComposing) return;
    const { longestInBox, pasteReplaces } = this.payload;
    const { value = "", selectionStart, selectionEnd } = target;
    const isCorpus = target.matches(CORPUS_BOX);
    // A phone's keyboard pastes as if it were typing, but it types only one word or emoji at a time.
    const isPaste = event.inputType.startsWith("insertFrom") || /\S\s+\S|.{24}/u.test(pasted);
    const replaces = isCorpus && isPaste && pasteReplaces;
    const isLong = isCorpus && pasted.length > longestInBox;
    if (!replaces && !isLong && !/\p{Surrogate}/u.test(pasted)) return;
    // Over a selection of the whole box, the paste does the right thing by itself.
    if (replaces && !isLong && value && !/\p{Surrogate}/u.test(pasted)) return target.select();
    event.preventDefault();
    this.pasted = replaces || isLong ? pasted : value.slice(0, selectionStart) + pasted + value.slice(selectionEnd);
    compressed(this.pasted).then((packed) => this.send("paste", packed));
  }

  commitOnKey(event) {
    const { key, target } = event;
    // Escape closes a popover, and would take what was typed there with it.
    if (key === "Escape" && target.matches?.("[data-testid=stPopoverBody] :is(input, textarea):not([role=combobox])")) {
      target.closest("[data-testid=stPopoverBody]").focus();
      target.blur();
    }
    if (key === "Enter" && (event.ctrlKey || event.metaKey) && target.matches?.(CORPUS_BOX)) {
      setTimeout(() => document.querySelector(TRAIN).click());
    }
  }
}

// In a corpus or an answer, a capital that a phone adds makes another token.
function mendBoxes() {
  for (const box of document.querySelectorAll("textarea, input[type=text]")) box.setAttribute("autocapitalize", "off");
}

// Streamlit's table has no way to ask for a row. It may be drawn a moment after its page.
function scrollTable(tries = 20) {
  const wish = document.querySelector("[data-scroll-table]")?.dataset.scrollTable;
  const table = document.querySelector(`${MAIN} .dvn-scroller`);
  if (!wish || wish === table?.wish) return;
  if (table?.scrollHeight > table?.clientHeight) table.scrollTop = parseInt((table.wish = wish));
  else if (tries) setTimeout(() => scrollTable(tries - 1), 100);
}

async function copyByCommand(text) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  // Safari copies only while something is selected.
  getSelection().selectAllChildren(document.querySelector("[data-testid=stCode]"));
  document.execCommand("copy");
  getSelection().removeAllRanges();
}

async function compressed(text) {
  const stream = new Blob([JSON.stringify(text)]).stream().pipeThrough(new CompressionStream("deflate"));
  const [blob, reader] = [await new Response(stream).blob(), new FileReader()];
  reader.readAsDataURL(blob);
  await new Promise((resolve) => (reader.onload = resolve));
  return reader.result.split(",")[1];
}

function writeAddress(name, number) {
  const query = new URLSearchParams(location.search);
  if (Number(query.get(name)) === number) return;
  if (number) query.set(name, number);
  else query.delete(name);
  const corpus = query.get("corpus"); // goes last, as in ../../corpus/links.py
  query.delete("corpus");
  if (corpus !== null) query.append("corpus", corpus);
  history.replaceState(history.state, "", `?${query}`);
  // As Streamlit tells a host such as Community Cloud, whose address bar the visitor sees.
  parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: `?${query}` }, "*");
}

// Streamlit adds a history entry for each change of the query, so Back would never leave a page.
// And it keeps the scroll from page to page, where a new page should start at its top.
function mendHistory(onNewQuery) {
  const places = new Map();
  let path = location.pathname;
  const notePlace = () => places.set(path, document.querySelector(MAIN).scrollTop);
  // By the time that the address changes, the old page is gone.
  window.addEventListener("click", notePlace, true);
  history.pushState = (state, title, address) => {
    const isSamePage = new URL(address ?? "", location.href).pathname === location.pathname;
    History.prototype[isSamePage ? "replaceState" : "pushState"].call(history, state, title, address);
    if (isSamePage) return onNewQuery();
    path = location.pathname;
    holdScroll(0);
  };
  window.addEventListener("popstate", () => {
    if (path === location.pathname) return;
    notePlace();
    path = location.pathname;
    holdScroll(places.get(path) ?? 0);
  });
}

// A page arrives piece by piece, so the place is held until it is whole or the visitor moves.
function holdScroll(top) {
  const hold = (holdScroll.latest = {});
  for (const type of ["wheel", "touchstart", "pointerdown", "keydown"]) {
    window.addEventListener(type, () => (hold.isOver = true), { once: true, capture: true });
  }
  const frame = (now) => {
    const isRunning = document.querySelector(APP).dataset.testScriptState !== "notRunning";
    if (isRunning || !hold.until) hold.until = now + SCROLL_HOLD_MS;
    if (hold !== holdScroll.latest || hold.isOver || now > hold.until) return;
    document.querySelector(MAIN).scrollTop = top;
    if (top) requestAnimationFrame(frame);
  };
  frame(performance.now());
}

// Streamlit runs this script again and again, and calls no clean-up that we can rely on.
function mountPage({ data, setStateValue }) {
  // After an update, the Page of an open tab may no longer understand the server.
  if (globalThis.bpePage && `${bpePage.constructor}` !== `${Page}`) return location.reload();
  (globalThis.bpePage ??= new Page()).receive(JSON.parse(new TextDecoder().decode(data)), setStateValue);
}
