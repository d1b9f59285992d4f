// The exchange with ../page.py. The other scripts of this folder each do one job with it.
// They rely on Streamlit's DOM, and tests/browser/test_streamlit.py looks for each part of that.

const app = document.querySelector("[data-testid=stApp]");
const scroller = () => document.querySelector("[data-testid=stMain]");
const listen = (type, listener) => window.addEventListener(type, listener, true);

// Calls `job` now, and whenever Streamlit draws something or its connection or script changes state.
function onDrawn(job) {
  const attributeFilter = ["data-test-connection-state", "data-test-script-state"];
  new MutationObserver(job).observe(document.body, { childList: true, subtree: true, attributeFilter });
  job();
}

class Page {
  outbox = null; // what the server has yet to answer
  sent = 0;
  onIdle = [];

  constructor() {
    this.storage = new WorkStorage(this);
    onDrawn(() => this.noteIdle());
    this.showInAddress = addHistory();
    this.offerSkipTo = addSkipLink();
    for (const add of [addPasting, addDownloads, addReconnecting, addProjector, mendControls]) add(this);
  }

  async receive(payload, send) {
    const before = this.payload;
    Object.assign(this, { payload, send });
    if (payload.answered === this.outbox?.id) this.outbox = null;
    if (!before && payload.query) writeQuery(new URLSearchParams(payload.query));
    if (payload.session !== before?.session) {
      const news = { stored: await this.storage.restore(payload.wanted), framedAt: framedAddress() };
      // With nothing to tell, a first visit costs no second run.
      if (news.stored || news.framedAt || this.outbox) this.tell(news);
    } else if (this.outbox && payload.answered !== before.answered) {
      send("message", this.outbox); // it went to a component that the server had just replaced
    }
    this.storage.keep(this.payload);
    this.noteIdle();
  }

  tell(news) {
    this.outbox = { ...this.outbox, ...news, id: ++this.sent };
    this.send("message", this.outbox);
  }

  get isConnected() {
    return app.dataset.testConnectionState === "CONNECTED";
  }

  get isIdle() {
    return this.isConnected && app.dataset.testScriptState === "notRunning" && !this.outbox && !this.storage.isRestoring;
  }

  get isSharing() {
    return Boolean(document.querySelector(".st-key-share"));
  }

  idle() {
    return new Promise((resolve) => (this.isIdle ? resolve() : this.onIdle.push(resolve)));
  }

  noteIdle() {
    if (this.isIdle) this.onIdle.splice(0).forEach((resolve) => resolve());
  }

  // Resolves once the server has taken everything that was done so far, and its answer is drawn.
  roundTrip(news) {
    this.tell(news);
    return this.idle();
  }
}

let page;

// Streamlit calls this again and again, and calls no clean-up that we can rely on.
function mount({ data, setStateValue }) {
  // Another script's page is from before an update, and may no longer understand the server.
  if (globalThis.bpePage !== page) return location.reload();
  globalThis.bpePage = page ??= new Page();
  page.receive(JSON.parse(new TextDecoder().decode(data)), setStateValue);
}
