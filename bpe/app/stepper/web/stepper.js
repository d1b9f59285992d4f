// Walks a trace. It knows nothing of BPE: every token, count and sentence comes from Python.

const PAUSE_MS = 400;
const PLAYING_REPORT_MS = 4000; // so that a reload in mid-play loses little
const REFILL_MARGIN = 15; // steps from the end of a block at which the next is asked for
const ANIMATED_CHIPS = 20;
const ANIMATION_MS = 380;
const CHIP_SIZES = [["huge", 50], ["large", 130], ["medium", 600], ["small", Infinity]];

class Stepper {
  constructor(root) {
    this.root = root;
    // The frame never changes, and a search would pass through every chip.
    const found = {};
    this.find = (selector) => (found[selector] ??= root.querySelector(selector));
    this.buttons = root.querySelectorAll(".controls [data-do], .switch button");
    Object.assign(this, { show: "text", reportedAt: 0, isQuiz: false, isRevealed: false });
    this.list = new MergeList(this.find(".listed"));
    this.hideTooltip = addTooltip(root);
    addControls(this);
  }

  // `report(step)` tells the server where we are. The offline copy has none.
  load(trace, { visit, start, report }) {
    Object.assign(this, { trace, report, askedForBlock: false });
    this.lastLoaded = trace.first + trace.steps.length - 1;
    [this.lowest, this.highest] = report ? [0, trace.total] : [trace.first, this.lastLoaded];
    Object.assign(this.find(".slider"), { min: this.lowest, max: this.highest });
    if (visit !== this.visit) {
      this.pause();
      this.visit = visit;
      const step = remembered().get(visit) ?? start;
      this.step = Math.min(step, this.highest);
      this.reported = start;
      this.view = trace.view;
      this.openSheet();
    }
    this.find(".pairs h2").textContent = trace.isTraining ? "Top pairs" : "Rules that fit, earliest first";
    this.find(".history h2").textContent = trace.isTraining ? "Merges so far" : "Rules fired";
    this.find(".trip").textContent = trace.roundTrip;
    this.root.classList.toggle("encoding", !trace.isTraining);
    this.draw();
    if (this.now) this.scrollToPair();
    else this.reported = null; // a block for an earlier position came in
    this.reportSoon();
  }

  openSheet() {
    const sheet = this.trace.sheets[this.view];
    const [size] = CHIP_SIZES.find(([, mostSymbols]) => sheet.symbols.length <= mostSymbols);
    this.sheet = new SheetView(sheet, `${this.view} ${size}`);
    this.find(".scroller").replaceChildren(this.sheet.element);
  }

  get isHidden() {
    return this.isQuiz && !this.isRevealed && this.step < this.trace.total;
  }

  get now() {
    return this.trace.steps[this.step - this.trace.first];
  }

  goTo(wanted) {
    const step = Math.max(this.lowest, Math.min(this.highest, wanted));
    if (step === this.step) return;
    const isOneForward = step === this.step + 1;
    this.step = step;
    this.isRevealed = false;
    this.hideTooltip();
    const justMade = this.draw();
    // A merge is seen to happen before the text moves on to the next pair.
    clearTimeout(this.scrollTimer);
    const isWatched = isOneForward && this.animate(justMade);
    if (isWatched) this.scrollTimer = setTimeout(() => this.scrollToPair(), 2 * ANIMATION_MS);
    else this.scrollToPair();
    this.reportSoon();
  }

  // A hidden answer is one more press.
  advance() {
    if (this.isHidden) this.reveal();
    else this.goTo(this.step + 1);
  }

  reveal() {
    const hadFocus = this.find(".reveal").matches(":focus");
    this.isRevealed = true;
    this.draw();
    if (hadFocus) this.find("[data-do=next]").focus();
  }

  play() {
    if (this.step === this.highest) this.goTo(this.lowest);
    const tick = () => {
      if (!this.root.isConnected) return;
      if (this.now) this.advance();
      if (this.step === this.highest) this.pause();
      else this.timer = setTimeout(tick, this.find(".speed").value);
    };
    this.timer = setTimeout(tick, this.find(".speed").value / 2);
    this.find(".play").textContent = "Pause";
    this.find(".story").ariaLive = "off";
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    this.find(".play").textContent = "Play";
    this.find(".story").ariaLive = "polite";
  }

  reportSoon() {
    const { step, trace } = this;
    remembered().set(this.visit, step);
    const isNearEdge =
      (trace.first > 0 && step < trace.first + REFILL_MARGIN) ||
      (this.lastLoaded < trace.total && step > this.lastLoaded - REFILL_MARGIN);
    clearTimeout(this.pauseTimer);
    if (this.timer && Date.now() - this.reportedAt > PLAYING_REPORT_MS) this.reportNow();
    if (isNearEdge && !this.askedForBlock) {
      this.askedForBlock = true;
      this.reportNow();
    } else {
      this.pauseTimer = setTimeout(() => this.timer || this.reportNow(), this.now ? PAUSE_MS : 80);
    }
  }

  reportNow() {
    if (this.step === this.reported || !this.root.isConnected) return;
    this.reported = this.step;
    this.reportedAt = Date.now();
    this.report?.(this.step);
  }

  pointAt(bar) {
    if (bar === this.pointed) return;
    this.pointed?.classList.remove("asked");
    this.pointed = bar;
    bar?.classList.add("asked");
    this.drawText();
    if (bar) this.scrollToPair();
  }

  drawText() {
    const isOther = Boolean(this.pointed && !this.pointed.classList.contains("winner"));
    this.find(".panel.text").classList.toggle("other-pair", isOther);
    this.find(".legend .chip").textContent = isOther ? "this pair" : "next pair";
    const { cards, made } = this.trace;
    const pair = this.pointed?.pair ?? (this.isHidden || this.step === this.trace.total ? [] : this.now?.bars[0]);
    const justMade = this.sheet.draw({ cards, made, pair, step: this.step, show: this.show });
    const { note } = this.sheet.sheet;
    const elsewhere = pair?.length && !this.sheet.pairs.length ? ", where this pair comes later" : "";
    this.find(".text .note").textContent = note ? `${note} Counts are of the whole text${elsewhere}.` : "";
    return justMade;
  }

  draw() {
    const { find, trace, step, now, isHidden } = this;
    const status = `${trace.isTraining ? "Merge" : "Step"} ${withCommas(step)} of ${withCommas(trace.total)}`;
    find(".status").textContent = status;
    find(".status").style.minWidth = `${10 + 2 * withCommas(trace.total).length}ch`;
    Object.assign(find(".slider"), { value: step, ariaValueText: status });
    for (const button of this.buttons) {
      const { do: action, view, show } = button.dataset;
      if (view || show) button.ariaPressed = view === this.view || show === this.show;
      if (action === "first" || action === "previous") button.classList.toggle("spent", step === this.lowest);
      if (action === "next" || action === "last") button.classList.toggle("spent", step === this.highest);
    }
    find("[data-do=quiz]").ariaPressed = this.isQuiz;
    find(".reveal").hidden = !isHidden;

    const barsHadFocus = find(".bars").matches(":focus-within");
    this.pointed = null;
    const isShown = now && !isHidden;
    const bars = isShown ? drawBars(now.bars, trace.cards) : [];
    if (step === trace.total) bars[0]?.classList.remove("winner");
    find(".bars").replaceChildren(...bars);
    if (barsHadFocus) bars[0]?.focus();
    find(".story").replaceChildren(...drawStory(this.story(), trace.cards));
    find(".rivals").replaceChildren(...drawRivals(isShown ? now.rivals : [], trace));
    find(".figures-now").querySelectorAll("dd").forEach((cell, index) => {
      cell.textContent = now?.figures[index] ?? "…";
    });
    this.list.draw(now ? step : 0, trace);
    return this.drawText();
  }

  story() {
    if (!this.now) return [["Wait", ["Fetching the counts for this step…"]]];
    if (this.isHidden) return [["Next", ["Which pair will be merged?"]]];
    const endsEarly = this.step === this.highest && this.step < this.trace.total;
    return endsEarly ? [...this.now.story, ["Done", ["This offline copy ends here."]]] : this.now.story;
  }

  // Lines out of view are not laid out, so a chip is asked for its place only if its line shows.
  inView(chips) {
    const frame = this.find(".scroller").getBoundingClientRect();
    const shows = (element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return bottom > frame.top + 12 && top < frame.bottom - 12;
    };
    return chips.filter((chip) => shows(chip.closest(".line")) && shows(chip));
  }

  // Only when no occurrence is in view, so that the text holds still where it can.
  scrollToPair() {
    const { pairs } = this.sheet;
    if (!pairs.length || this.inView(pairs).length) return;
    const scroller = this.find(".scroller");
    const frame = scroller.getBoundingClientRect();
    scroller.scrollTop += pairs[0].getBoundingClientRect().top - frame.top - frame.height / 3;
  }

  animate(chips) {
    const inView = this.inView(chips);
    const isWelcome = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const chip of isWelcome ? inView.slice(0, ANIMATED_CHIPS) : []) {
      chip.animate({ scale: ["1.45 1", "0.9 1.18", "1"] }, { duration: ANIMATION_MS, easing: "ease-out" });
    }
    return inView.length > 0;
  }
}

// Streamlit may rebuild the component in mid-visit, and does not send the step again.
function remembered() {
  return (globalThis.bpeSteps ??= new Map());
}

function mountStepper({ parentElement, data, setStateValue }) {
  const root = parentElement.querySelector(".stepper");
  const payload = new TextDecoder().decode(data);
  if (root.payload === payload) return;
  root.payload = payload;
  const { visit, start, trace } = JSON.parse(payload);
  root.stepper ??= new Stepper(root);
  root.stepper.load(trace, {
    visit,
    start,
    report: setStateValue && ((step) => setStateValue("position", { visit, step })),
  });
}
