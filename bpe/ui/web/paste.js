// Two kinds of paste go straight to the server instead of into a text box: a long corpus, which the
// browser would take seconds to lay out, and a lone surrogate, which Streamlit cannot send from a box.

function mountPaste({ data, setTriggerValue }) {
  const { longest } = JSON.parse(new TextDecoder().decode(data));
  // One listener, however often Streamlit runs this script.
  document.removeEventListener("beforeinput", globalThis.bpePaste, true);
  globalThis.bpePaste = (event) => {
    const { target, data: pasted } = event;
    const isLongCorpus = target.matches(".st-key-corpus textarea") && pasted?.length > longest;
    if (!isLongCorpus && !/\p{Surrogate}/u.test(pasted ?? "")) return;
    event.preventDefault();
    const { value = "", selectionStart, selectionEnd } = target;
    setTriggerValue("text", value.slice(0, selectionStart) + pasted + value.slice(selectionEnd));
  };
  document.addEventListener("beforeinput", globalThis.bpePaste, true);
}
