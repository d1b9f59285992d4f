// Buttons, keys and projector mode for a stepper.

function addControls(stepper) {
  const { root, find } = stepper;
  const jump = (step) => {
    stepper.pause();
    stepper.goTo(step);
  };
  const actions = {
    first: () => jump(0),
    previous: () => jump(stepper.step - 1),
    next() {
      stepper.pause();
      stepper.advance();
    },
    last: () => jump(Infinity),
    reveal: () => stepper.reveal(),
    project: () => project(stepper, !root.classList.contains("projector")),
    play() {
      if (!stepper.timer) return stepper.play();
      stepper.pause();
      stepper.reportNow();
    },
    quiz() {
      Object.assign(stepper, { isQuiz: !stepper.isQuiz, isRevealed: false });
      stepper.draw();
    },
  };

  root.addEventListener("click", (event) => {
    const { do: action, view, show, step } = event.target.closest("button")?.dataset ?? {};
    if (action) actions[action]();
    if (step) jump(Number(step));
    if (view || show) {
      Object.assign(stepper, view ? { view } : { show });
      if (view) stepper.openSheet();
      stepper.draw();
    }
    // After a click, space is the teacher's next step, not this button again.
    if (event.detail && root.classList.contains("projector")) find("[data-do=next]").focus();
  });
  find(".slider").addEventListener("input", (event) => jump(Number(event.target.value)));

  // Movement, not "over": a pointer at rest must not claim the bar that a step draws beneath it.
  for (const type of ["pointermove", "pointerdown", "focusin", "pointerleave", "focusout"]) {
    find(".bars").addEventListener(type, (event) => {
      const isOff = type === "pointerleave" || type === "focusout";
      stepper.pointAt(isOff ? null : event.target.closest("li"));
    });
  }
  addRovingFocus(find(".bars"), "li", UP_AND_DOWN);
  addRovingFocus(find(".scroller"), ".chip", UP_AND_DOWN);

  // Streamlit calls no clean-up that we can rely on, so these retire themselves.
  const listening = new AbortController();
  const onDocument = (type, listener) =>
    document.addEventListener(type, (event) => (root.isConnected ? listener(event) : listening.abort()), {
      signal: listening.signal,
    });
  onDocument("keydown", (event) => onKey(stepper, event));
  onDocument("fullscreenchange", () => document.fullscreenElement || project(stepper, false));
  // A click elsewhere may change the page or copy the link: the server must know the step first.
  root.addEventListener("pointerleave", () => stepper.reportNow());
  onDocument("pointerdown", (event) => event.composedPath().includes(root) || stepper.reportNow());
}

function onKey(stepper, event) {
  const { root } = stepper;
  const [target] = event.composedPath();
  const isProjecting = root.classList.contains("projector");
  if (event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
  if (isProjecting && event.key === "Escape") return project(stepper, false);
  const hasOwnKeys = "input, textarea, select, canvas, [role=tab], [role=radio], [role=slider], [role=dialog] *";
  if (!isProjecting && !root.contains(target) && target.matches?.(hasOwnKeys)) return;
  // Space presses the button in focus.
  if (event.key === " " && target.matches?.("button, select")) return;
  const projectorKeys = isProjecting ? { " ": 1, PageDown: 1, PageUp: -1 } : {};
  const move = { ArrowRight: 1, ArrowLeft: -1, ...projectorKeys }[event.key];
  if (!move) return;
  event.preventDefault();
  stepper.pause();
  if (move > 0) stepper.advance();
  else stepper.goTo(stepper.step - 1);
}

function project(stepper, isOn) {
  const { root, find } = stepper;
  root.classList.toggle("projector", isOn);
  find(".project").textContent = isOn ? "Exit" : "Projector";
  if (isOn) {
    // Where full screen is refused, as on an iPhone, the class alone fills the window.
    root.requestFullscreen?.().catch(() => {});
    find("[data-do=next]").focus();
  } else if (document.fullscreenElement) {
    document.exitFullscreen();
  }
}
