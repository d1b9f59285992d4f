// What Streamlit's own page needs mended. This component draws nothing.

// Two kinds of paste go straight to the server instead of into a text box: a long corpus, which the
// browser would take seconds to lay out, and a lone surrogate, which Streamlit cannot send from a box.
function divertPastes(longest, send) {
  // One listener, however often Streamlit runs this script.
  document.removeEventListener("beforeinput", globalThis.bpePaste, true);
  globalThis.bpePaste = (event) => {
    const { target, data: pasted } = event;
    const isLongCorpus = target.matches(".st-key-corpus_box textarea") && pasted?.length > longest;
    if (!isLongCorpus && !/\p{Surrogate}/u.test(pasted ?? "")) return;
    event.preventDefault();
    const { value = "", selectionStart, selectionEnd } = target;
    send(value.slice(0, selectionStart) + pasted + value.slice(selectionEnd));
  };
  document.addEventListener("beforeinput", globalThis.bpePaste, true);
}

// Streamlit adds a history entry for each change of the query, so Back would never leave a page.
function keepOneHistoryEntryPerPage() {
  history.pushState = (state, title, address) => {
    const isSamePage = new URL(address ?? "", location.href).pathname === location.pathname;
    History.prototype[isSamePage ? "replaceState" : "pushState"].call(history, state, title, address);
  };
}

function mountPage({ data, setStateValue }) {
  const { longest } = JSON.parse(new TextDecoder().decode(data));
  divertPastes(longest, (text) => setStateValue("text", text));
  keepOneHistoryEntryPerPage();
}
