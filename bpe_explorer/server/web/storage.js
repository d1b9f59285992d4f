// What a visitor did, kept in their own browser. Where storage is refused, nothing is kept.

const MOST_LATEST = 30; // texts of each kind that a tab ended on
const MOST_REPLACED = 8;

// The pages' small states belong to the tab, so the next person at this computer starts afresh.
function keepStates(states) {
  try {
    sessionStorage.setItem("bpe-kept", JSON.stringify(states));
  } catch {}
}

function keptStates() {
  try {
    return JSON.parse(sessionStorage.getItem("bpe-kept")) ?? {};
  } catch {
    return {};
  }
}

function finished(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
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
async function keepText(tab, kind, key, text) {
  const before = tab.latest[kind];
  if (before === key) return;
  tab.latest[kind] = key;
  try {
    const store = await textStore();
    const otherTabs = (record) => (record?.tabs ?? []).filter((each) => each !== tab.id);
    store.put({ kind, text, at: Date.now(), tabs: [...otherTabs(await finished(store.get(key))), tab.id] }, key);
    const replaced = before && (await finished(store.get(before)));
    const tabs = otherTabs(replaced);
    if (replaced) store.put({ ...replaced, tabs, kind: tabs.length ? kind : "replaced" }, before);
    for (const [each, most] of [[kind, MOST_LATEST], ["replaced", MOST_REPLACED]]) {
      const oldestFirst = await finished(store.index("age").getAllKeys(IDBKeyRange.bound([each, 0], [each, Infinity])));
      for (const old of oldestFirst.slice(0, -most)) store.delete(old);
    }
  } catch {}
}

async function clearStorage() {
  try {
    sessionStorage.clear();
    await finished((await textStore()).clear());
  } catch {}
}

async function keptTexts(keys) {
  if (!keys.length) return {};
  try {
    const store = await textStore();
    const found = await Promise.all(keys.map((key) => finished(store.get(key))));
    return Object.fromEntries(keys.flatMap((key, at) => (found[at] ? [[key, found[at].text]] : [])));
  } catch {
    return {};
  }
}
