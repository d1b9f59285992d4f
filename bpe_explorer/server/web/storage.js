// What a visitor did, kept in their own browser. Where storage is refused, nothing is kept.

const MOST_TEXTS = 8; // of each kind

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

async function keepText(kind, key, text) {
  try {
    const store = await textStore();
    store.put({ kind, text, at: Date.now() }, key);
    const oldestFirst = await finished(store.index("age").getAllKeys(IDBKeyRange.bound([kind, 0], [kind, Infinity])));
    for (const key of oldestFirst.slice(0, -MOST_TEXTS)) store.delete(key);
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
