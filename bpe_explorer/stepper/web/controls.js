// Buttons and keys for a stepper.

const TYPING_PAUSE_MS = 250;

function addControls(stepper) {
  const { root, find } = stepper;
  const jump = (step) => {
    stepper.player.pause();
    stepper.goTo(step);
  };
  const actions = {
    first: () => jump(0),
    previous: () => jump(stepper.step - 1),
    next() {
      stepper.player.pause();
      stepper.advance();
    },
    last: () => jump(Infinity),
    reveal: () => stepper.reveal(),
    play: () => (stepper.player.isPlaying ? stepper.player.pause() : stepper.player.start()),
    quiz() {
      Object.assign(stepper, { isRevealed: false, hidesAnswer: !stepper.hidesAnswer });
      stepper.flip({});
      stepper.visit.request({ hidesAnswer: stepper.hidesAnswer });
    },
    take() {
      stepper.player.pause();
      stepper.visit.report({ pair: stepper.offer.sought });
    },
    details: () => stepper.flip({ hasDetails: !stepper.switches.hasDetails }),
    why: () => stepper.flip({ showsWorking: !stepper.switches.showsWorking }),
    lookBack: () => stepper.ask({ looksBack: !stepper.looksBack, chosen: null }),
  };

  root.addEventListener("click", (event) => {
    const { do: action, view, show, step, go } = event.target.closest("button")?.dataset ?? {};
    if (go) Object.assign(stepper.visit, { playsNext: go === stepper.playsAfter }).report({ go });
    if (action || view || show) find(".menu").togglePopover(false);
    if (action) actions[action]();
    if (step) jump(Number(step));
    if (show) stepper.flip({ show });
    // A view is chosen for one text: the next may be too long for it.
    if (view) stepper.flip({ views: { ...stepper.switches.views, [stepper.outline.name]: view } });
  });
  find(".slider").addEventListener("input", (event) => jump(Number(event.target.value)));
  find(".speed").addEventListener("change", (event) => stepper.flip({ speed: event.target.value }));
  addBarControls(stepper);
  addSentenceBox(stepper);
  addRovingFocus(find(".scroller"), ".chip", UP_AND_DOWN);

  onDocument(root, "keydown", (event) => onKey(root, actions, event));
  // Some browsers press the button in focus as the space bar comes up.
  onDocument(root, "keyup", (event) => event.key === " " && root.closest(".projector") && event.preventDefault());
  // Anything done elsewhere may change the page or copy the link: the server must know the step first.
  for (const type of ["pointerdown", "focusin", "keydown"]) {
    onDocument(root, type, (event) => event.composedPath().includes(root) || event.defaultPrevented || stepper.visit.report());
  }
}

function addSentenceBox(stepper) {
  const box = stepper.find(".sentence");
  let timer = null;
  const send = () => {
    clearTimeout(timer);
    timer = null;
    // Half of an emoji, which the box's limit can leave, is no text.
    stepper.visit.request({ watch: box.value.replace(/\p{Surrogate}/gu, "") });
  };
  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(send, TYPING_PAUSE_MS);
  });
  box.addEventListener("blur", () => (timer ? send() : (box.value ||= box.placeholder)));
  box.addEventListener("keydown", (event) => {
    // From outside a shadow root, keys do not look typed, and would pass for shortcuts.
    if (!["Escape", "PageDown", "PageUp"].includes(event.key)) event.stopPropagation();
    if (event.key === "Enter" && !event.isComposing) stepper.find("[data-do=next]").focus();
    if (event.key === "Enter") event.preventDefault();
  });
}

function addBarControls(stepper) {
  const bars = stepper.find(".bars");
  const barOf = (event) => event.target.closest("li");
  // Movement, not "over": a pointer at rest must not claim the bar that a step draws beneath it.
  bars.addEventListener("pointermove", (event) => stepper.ask({ pointed: barOf(event) }));
  bars.addEventListener("pointerleave", () => stepper.ask({ pointed: null }));
  for (const type of ["click", "focusin"]) {
    bars.addEventListener(type, (event) => stepper.ask({ chosen: barOf(event), pointed: null, picked: null }));
  }
  addRovingFocus(bars, "li", UP_AND_DOWN);

  // A pair that has no bar is picked in the text, by its first token.
  const pick = ({ target, key = "Enter" }) => {
    const { id, neighbour } = target.closest(".chip")?.token ?? {};
    if (key !== "Enter" || stepper.step >= stepper.chooseBefore || !stepper.now || stepper.isHidden) return;
    stepper.ask({ picked: neighbour === undefined ? null : [id, neighbour], chosen: null });
  };
  for (const type of ["click", "keydown"]) stepper.find(".views").addEventListener(type, pick);
}

function onKey(root, actions, event) {
  const [target] = event.composedPath();
  const isProjecting = root.closest(".projector");
  if (event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
  const hasOwnKeys = "input, textarea, select, canvas, [role=tab], [role=radio], [role=slider], [role=dialog] *";
  if (!root.contains(target) && target.matches?.(hasOwnKeys)) return;
  // On a projector, space steps whatever has the focus. Enter still presses a button.
  const projectorKeys = isProjecting ? { " ": "next", PageDown: "next", PageUp: "previous" } : {};
  const action = { ArrowRight: "next", ArrowLeft: "previous", ...projectorKeys }[event.key];
  if (!action) return;
  event.preventDefault();
  actions[action]();
}

// Tells the styles how much of the page stands over the stepper, so that it takes the rest of the window.
function keepInWindow(root, onResize) {
  const around = [];
  for (let node = root; (node = node.parentElement ?? node.getRootNode().host); ) around.push(node);
  const sizeOf = () => `${root.offsetWidth} ${root.offsetHeight} ${getComputedStyle(root).fontSize}`;
  let size;
  const measure = () => {
    if (!root.isConnected) return observer.disconnect();
    const scrolled = around.reduce((sum, node) => sum + node.scrollTop, 0);
    root.style.setProperty("--above", `${Math.round(root.getBoundingClientRect().top + scrolled)}px`);
    if (size !== (size = sizeOf())) onResize();
  };
  // A measure changes sizes, which an observer must not do in its own turn.
  const observer = new ResizeObserver(() => requestAnimationFrame(measure));
  for (const node of [root, ...around]) observer.observe(node);
}
