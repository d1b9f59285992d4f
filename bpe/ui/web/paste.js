// A browser takes seconds to lay out a novel in a text box. A long paste goes straight to the server.

function mountPaste({ data, setTriggerValue }) {
  const { longest } = JSON.parse(new TextDecoder().decode(data));
  const box = ".st-key-corpus textarea";
  // One listener, however often Streamlit runs this script.
  document.removeEventListener("beforeinput", globalThis.bpePaste, true);
  globalThis.bpePaste = (event) => {
    const { target, data: pasted } = event;
    if (!target.matches(box) || !pasted || pasted.length <= longest) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = target;
    setTriggerValue("text", value.slice(0, selectionStart) + pasted + value.slice(selectionEnd));
  };
  document.addEventListener("beforeinput", globalThis.bpePaste, true);
}
