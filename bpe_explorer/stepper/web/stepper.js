// Steps through a trace. It knows no algorithm: every token, count and sentence comes from Python.

const TINY_TEXT = 40; // symbols

class Stepper {
  constructor(root) {
    this.root = root;
    // These elements never change, and a search would pass through every chip.
    const found = {};
    this.find = (selector) => (found[selector] ??= root.querySelector(selector));
    this.buttons = root.querySelectorAll("button");
    Object.assign(this, { switches: readSwitches(), isRevealed: false });
    this.find(".speed").value = this.switches.speed;
    this.stage = new Stage(this.find);
    this.list = new MergeList(this.find(".listed"));
    this.hideTooltip = addTooltip(root);
    addControls(this);
  }

  load(payload, tell) {
    const { visit, trace, chooseBefore, source, onward } = payload;
    const isNew = visit !== this.contact?.visit;
    if (isNew) {
      clearTimeout(this.contact?.timer);
      this.contact = new Contact(this.root, payload);
    }
    this.contact.receive(trace, tell);
    Object.assign(this, { chooseBefore, source, onward });
    if (isNew) this.begin();
    if (isNew || this.isWaiting) {
      this.draw({ reopen: isNew });
      this.stage.scrollToPair();
    }
    this.contact.moved(this.step);
  }

  begin() {
    const { find, root } = this;
    const { outline, cards, lowest, highest, step } = this.contact;
    Object.assign(this, { outline, cards, lowest, highest, step: Math.min(step, highest), isRevealed: false });
    this.pause();
    Object.assign(find(".slider"), { min: lowest, max: highest });
    for (const element of root.querySelectorAll("[data-label]")) {
      element.textContent = outline.labels[element.dataset.label];
    }
    find(".trip").textContent = outline.roundTrip;
    root.dataset.kind = outline.kind;
    root.style.setProperty("--lines", outline.toldLines);
    root.classList.toggle("tiny", outline.sheets[outline.whole]?.symbols.length <= TINY_TEXT);
    root.classList.toggle("compact", Boolean(this.source));
    find(".source").hidden = !this.source;
    find(".vocabulary").textContent = outline.vocabulary;
    find(".listed").dataset.empty = `${outline.labels.notBegun} Press Next.`;
    globalThis.bpePage?.offerSkipTo(find("[data-do=next]"));
  }

  get isHidden() {
    return this.switches.isQuiz && !this.isRevealed && this.step < this.outline.total;
  }

  get now() {
    return this.contact.frames.get(this.step);
  }

  flip(changes) {
    keepSwitches(Object.assign(this.switches, changes));
    this.draw({ reopen: "views" in changes });
    this.stage.scrollToPair();
  }

  goTo(wanted) {
    const step = Math.max(this.lowest, Math.min(this.highest, wanted));
    if (step === this.step) return;
    const isOneForward = step === this.step + 1;
    const isSlow = !this.timer || this.switches.speed >= 3 * ANIMATION_MS;
    Object.assign(this, { step, isRevealed: false });
    this.hideTooltip();
    const justMade = this.draw();
    // In a sheet, a merge is seen to happen before the text moves on to the next pair.
    clearTimeout(this.scrollTimer);
    const isWatched = isOneForward && this.stage.animate(justMade) && isSlow;
    if (isWatched) this.scrollTimer = setTimeout(() => this.stage.scrollToPair(), 2 * ANIMATION_MS);
    else this.stage.scrollToPair();
    this.contact.moved(step);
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
    this.stage.scrollToPair();
    if (hadFocus) this.find("[data-do=next]").focus();
  }

  play() {
    if (this.step === this.highest) this.goTo(this.lowest);
    const tick = () => {
      if (!this.root.isConnected) return;
      // On a slow line, play waits where there is something to see.
      if (this.contact.frames.has(Math.min(this.step + 1, this.highest))) this.advance();
      if (this.step < this.highest) return (this.timer = setTimeout(tick, this.switches.speed));
      this.pause();
    };
    this.timer = setTimeout(tick, this.switches.speed / 2);
    this.find(".play").textContent = "Pause";
    this.find(".story").ariaLive = "off";
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    setText(this.find(".play"), "Play");
    this.find(".story").ariaLive = "polite";
  }

  // A bar under the pointer is asked about for the moment; a chosen one, until the next step.
  ask(changes) {
    if (Object.entries(changes).every(([name, value]) => this[name] === value)) return;
    Object.assign(this, changes);
    this.drawStage();
    this.stage.scrollToPair();
  }

  // The pair that the user has picked out, if they may merge it in the winner's place.
  get offer() {
    const pair = this.picked ?? this.chosen?.table.sought;
    const winner = this.step < this.outline.total && this.now?.tables[this.now.bars[0][0]].sought;
    return this.step < this.chooseBefore && !this.isHidden && pair && `${pair}` !== `${winner}` ? pair : null;
  }

  drawStage() {
    const { now, step, outline, isHidden } = this;
    const { show, hasDetails } = this.switches;
    const bars = [...this.find(".bars").children];
    const asked = this.pointed ?? this.chosen;
    for (const bar of bars) bar.classList.toggle("asked", bar === asked);
    const lead = step < outline.total ? bars[now?.lead ?? 0] : null;
    const next = (asked ?? lead)?.table;
    const { offer } = this;
    const picked = this.stage.view !== "places" && !this.pointed && offer;
    this.find(".take").hidden = !offer;
    if (offer) redraw(this.find(".take"), ["Merge ", sketchPair(offer, this.cards), " instead"]);
    this.find(".pairs").classList.toggle("open-to-choice", step < this.chooseBefore);
    return this.stage.draw({
      step,
      next,
      sought: picked || (next?.sought ?? []),
      isNext: !picked && Boolean((asked ?? lead)?.matches(".winner")),
      made: now?.tables[now.made],
      isHidden,
      isWaiting: !now,
      show: show === "text" && !hasDetails && !outline.cutsCharacters ? "plain" : show,
    });
  }

  draw({ reopen } = {}) {
    const { find, outline, cards, step, now, isHidden, switches } = this;
    const status = `${outline.labels.step} ${withCommas(step)} of ${withCommas(outline.total)}`;
    find(".status").textContent = status;
    find(".status").style.minWidth = `${10 + 2 * withCommas(outline.total).length}ch`;
    Object.assign(find(".slider"), { value: step, ariaValueText: status });
    find(".reveal").hidden = !isHidden;
    if (reopen) this.stage.open(outline, cards, switches.views[outline.name]);
    this.root.classList.toggle("by-places", this.stage.view === "places");
    if (reopen) this.list.open(this.contact.rows, cards);
    this.drawButtons();

    const barsHadFocus = find(".bars").matches(":focus-within");
    Object.assign(this, { pointed: null, chosen: null, picked: null, isWaiting: !this.contact.frames.has(step) });
    const isShown = now && !isHidden;
    redraw(find(".bars"), sketchBars(isShown ? now : {}, cards, step === outline.total));
    const inIds = isShown && (switches.hasDetails || switches.show === "ids") && now.inIds;
    redraw(find(".story"), sketchStory(this.story(), cards, inIds));
    find(".figures-now").querySelectorAll("dd").forEach((cell, index) => setText(cell, now?.figures[index] ?? "…"));
    const onward = step === outline.total ? this.onward : [];
    redraw(find(".onward"), onward.map((label) => ({ ...sketch("button", "", label), attributes: { "data-go": label } })));
    if (this.source) redraw(find(".source"), sketchSource(this.source, isShown ? step : -1));
    this.list.draw(now ? step : 0);
    const justMade = this.drawStage();
    if (barsHadFocus && !find(".bars").matches(":focus-within")) find(".bars").firstChild?.focus();
    return justMade;
  }

  drawButtons() {
    const { step, switches } = this;
    const pressed = { quiz: switches.isQuiz, details: switches.hasDetails };
    for (const button of this.buttons) {
      const { do: action, view, show } = button.dataset;
      const isPressed = view || show ? view === this.stage.view || show === switches.show : pressed[action];
      if (isPressed !== undefined && button.ariaPressed !== String(isPressed)) button.ariaPressed = isPressed;
      if (action === "first" || action === "previous") button.classList.toggle("spent", step === this.lowest);
      if (action === "next" || action === "last") button.classList.toggle("spent", step === this.highest);
    }
  }

  story() {
    if (!this.now) return [["Wait", ["Fetching the counts for this step…"]]];
    if (this.isHidden) return [["Next", [this.outline.labels.question]]];
    const endsEarly = this.step === this.highest && this.step < this.outline.total;
    return endsEarly ? [...this.now.story, ["Done", ["This offline copy ends here."]]] : this.now.story;
  }
}

function mountStepper({ parentElement, data, setStateValue }) {
  const root = parentElement.querySelector(".stepper");
  const payload = new TextDecoder().decode(data);
  if (root.payload === payload) return;
  root.payload = payload;
  root.stepper ??= new Stepper(root);
  root.stepper.load(JSON.parse(payload), setStateValue);
}
