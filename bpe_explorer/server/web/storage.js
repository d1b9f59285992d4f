// What a visitor did, kept in their own browser.

const STATES = "bpe-kept";
const MOST_LATEST = 30; // texts of each kind that a tab ended on
const MOST_REPLACED = 8;

class WorkStorage {
  tab = Math.random();
  latest = {}; // by kind, the key of this tab's text
  restored = {}; // texts, by their keys

  constructor(page) {
    this.page = page;
    listen("click", ({ target }) => target.closest?.(".st-key-clear_storage button") && this.clear());
  }

  // Returns what a new session needs, if anything. Storage that is switched off has nothing.
  async restore(keys) {
    this.isRestoring = true;
    const states = (await attempt(() => JSON.parse(sessionStorage.getItem(STATES)))) ?? {};
    const records = await Promise.all(keys.map((key) => attempt(async () => finished((await textStore()).get(key)))));
    this.restored = Object.fromEntries(keys.map((key, at) => [key, records[at]?.text]));
    this.isRestoring = keys.length + Object.keys(states).length > 0;
    if (this.isRestoring) return { states, texts: this.restored };
  }

  keep({ isRestored, states, texts }) {
    this.isRestoring &&= !isRestored;
    if (this.isRestoring || this.isClearing) return;
    for (const [kind, key, text] of texts) this.keepText(kind, key, text);
    // The pages' small states belong to the tab, so the next person at this computer starts afresh.
    try {
      sessionStorage.setItem(STATES, JSON.stringify(states));
      this.areStatesRefused = false;
    } catch {
      if (!this.areStatesRefused) this.report({ refused: "states" });
      this.areStatesRefused = true;
    }
  }

  // The server sends a text with every run until it hears that we have it. Saying so costs a run,
  // which is worth it only for a long one. It sends null for a text that it had from us.
  keepText(kind, key, text) {
    const before = this.latest[kind];
    if (before === key) return;
    this.latest[kind] = key;
    const stored = text ?? this.restored[key] ?? this.page.pasted;
    storeText(this.tab, kind, key, stored, before).catch(() => this.report({ refused: "text" }));
    if (text?.length > this.page.payload.longestInBox) this.report({ received: key });
  }

  // A message would interrupt a training that is under way.
  async report(news) {
    await this.page.idle();
    this.page.tell(news);
  }

  async clear() {
    this.isClearing = true;
    await attempt(() => sessionStorage.clear());
    await attempt(async () => finished((await textStore()).clear()));
    location.replace(location.pathname);
  }
}

async function attempt(use) {
  try {
    return await use();
  } catch {}
}

function finished(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });
}

// Long texts outgrow sessionStorage. They go by the key that the address names.
async function textStore() {
  const opening = indexedDB.open("bpe-explorer");
  opening.onupgradeneeded = () => opening.result.createObjectStore("texts").createIndex("age", ["kind", "at"]);
  return (await finished(opening)).transaction("texts", "readwrite").objectStore("texts");
}

// A text is safe for as long as it is some tab's latest. Once every tab has replaced it, as each
// edit does, it is filed under another kind, where it can push out only other replaced texts.
async function storeText(tab, kind, key, text, before) {
  const store = await textStore();
  const otherTabs = (record) => (record?.tabs ?? []).filter((each) => each !== tab);
  store.put({ kind, text, at: Date.now(), tabs: [...otherTabs(await finished(store.get(key))), tab] }, key);
  const replaced = before && (await finished(store.get(before)));
  const tabs = otherTabs(replaced);
  if (replaced) store.put({ ...replaced, tabs, kind: tabs.length ? kind : "replaced" }, before);
  for (const [each, most] of [[kind, MOST_LATEST], ["replaced", MOST_REPLACED]]) {
    const oldestFirst = await finished(store.index("age").getAllKeys(IDBKeyRange.bound([each, 0], [each, Infinity])));
    for (const old of oldestFirst.slice(0, -most)) store.delete(old);
  }
  await finished(store.transaction); // a full disk shows only now
}
