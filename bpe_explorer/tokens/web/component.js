// What a component needs from Streamlit and from the page around it.

// Streamlit mounts a component again at each rerun. `draw(root, payload)` gets only a payload that is new.
function component(draw) {
  return (host) => {
    const root = Object.assign(host.parentElement.querySelector(".bpe"), { host });
    const payload = new TextDecoder().decode(host.data);
    if (root.payload === payload) return;
    root.payload = payload;
    draw(root, JSON.parse(payload));
  };
}

// The time makes a repeated message a change. An offline copy has no server to tell.
const tell = (root, name, message) => root.host.setStateValue?.(name, { time: Date.now(), ...message });

// Streamlit calls no clean-up that we can rely on, so the listener retires once `owner` has left the page.
function onDocument(owner, type, listener, options) {
  const listen = (event) => (owner.isConnected ? listener(event) : document.removeEventListener(type, listen, options));
  document.addEventListener(type, listen, options);
}

// The tab keeps a value through a reload. Where storage is refused, as in a sandboxed frame, the page keeps it.
function keep(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    globalThis[key] = value;
  }
}

function kept(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return globalThis[key];
  }
}
