// Steps through a trace. It knows no algorithm: every token, count and sentence comes from Python.

// What the user has switched on. The tab keeps it, so that it is known before the first paint.
const SWITCHES = { hasDetails: false, showsWorking: false, show: "text", speed: "", views: {} };

class Stepper {
  constructor(root) {
    this.root = root;
    // These elements never change, and a search would pass through every chip.
    const found = {};
    this.find = (selector) => (found[selector] ??= root.querySelector(selector));
    this.buttons = root.querySelectorAll("button");
    this.switches = { ...SWITCHES, ...kept("bpe-stepper") };
    this.find(".speed").value = this.switches.speed;
    this.stage = new Stage(root, this.find);
    this.beats = new Beats(root, () => this.drawBeat());
    this.player = new Player(this);
    this.list = new MergeList(this.find(".listed"));
    this.hideTooltip = addTooltip(root);
    addControls(this);
    keepInWindow(root, () => this.draw({ reopen: true }));
  }

  load(payload) {
    const { trace, chooseBefore, source, onward, offers, playsAfter, hidesAnswer } = payload;
    const isNew = payload.visit !== this.visit?.name;
    if (isNew) {
      this.player.pause();
      clearTimeout(this.visit?.timer);
      this.visit = new Visit(this.root, payload);
    }
    const before = { ...this.visit.excerpts };
    this.visit.receive(trace);
    const { places: watched, [this.chosenView]: chosen } = this.visit.excerpts;
    const reopen = watched !== before.places || chosen !== before[this.chosenView];
    const isSwitched = hidesAnswer !== this.hidesAnswer;
    Object.assign(this, { chooseBefore, source, playsAfter, hidesAnswer });
    redraw(this.find(".onward"), sketchButtons(onward, "primary"));
    redraw(this.find(".offers"), sketchButtons(offers));
    const box = this.find(".sentence");
    Object.assign(box, { readOnly: !payload.canWatch, maxLength: watched.longest, placeholder: watched.text });
    if (!box.matches(":focus")) box.value = watched.text;
    if (isNew) this.begin();
    if (reopen || isSwitched || this.isWaiting) this.draw({ reopen });
    else this.drawStage(); // it may have been waiting for a pair's places
    this.visit.moved(this.step, this.player.isPassing);
    if (isNew && this.visit.playsAtOnce) this.player.start();
  }

  begin() {
    const { find, root } = this;
    const { outline, cards, step } = this.visit;
    Object.assign(this, { outline, cards, hasMerges: outline.kind !== "unigram", step: Math.min(step, outline.highest), isRevealed: false });
    this.beats.stop();
    Object.assign(find(".slider"), { min: outline.lowest, max: outline.highest });
    find(".curve").style.clipPath = areaUnder(outline.curve);
    for (const element of root.querySelectorAll("[data-label]")) {
      element.textContent = outline.labels[element.dataset.label];
    }
    root.dataset.kind = outline.kind;
    root.classList.toggle("with-source", Boolean(this.source));
    globalThis.bpePage?.offerSkipTo(find("[data-do=next]"));
  }

  get isHidden() {
    return this.hidesAnswer && !this.isRevealed && this.step < this.outline.total;
  }

  // A step that Play only passes is drawn without its frame, even if that is at hand.
  frameAt(step) {
    return this.player.isPassing ? undefined : this.visit.frames.get(step);
  }

  get now() {
    return this.frameAt(this.step);
  }

  get chosenView() {
    return this.switches.views[this.visit.outline.name];
  }

  flip(changes) {
    keep("bpe-stepper", Object.assign(this.switches, changes));
    this.beats.stop();
    this.draw({ reopen: true });
  }

  goTo(wanted, inBeats = false) {
    const step = Math.max(this.outline.lowest, Math.min(this.outline.highest, wanted));
    if (step === this.step) return;
    // Someone who presses again in mid-beat has not seen the pair, and wants the result.
    const joins = !this.beats.current && this.hasMerges;
    Object.assign(this, { step, isRevealed: false });
    this.hideTooltip();
    this.beats.stop();
    if (inBeats && this.now && this.frameAt(step - 1)) this.beats.start({ joins });
    else this.draw();
    this.visit.moved(step, this.player.isPassing);
  }

  // A hidden answer is one more press.
  advance(inBeats = true) {
    if (this.isHidden) this.reveal();
    else this.goTo(this.step + 1, inBeats && !matchMedia("(prefers-reduced-motion: reduce)").matches);
  }

  reveal() {
    const hadFocus = this.find(".reveal").matches(":focus");
    this.isRevealed = true;
    this.beats.stop();
    this.draw();
    if (hadFocus) this.find("[data-do=next]").focus();
  }

  // A bar under the pointer is asked about for the moment; a chosen one, until the next step.
  ask(changes) {
    if (this.beats.current || Object.entries(changes).every(([name, value]) => this[name] === value)) return;
    Object.assign(this, changes);
    this.drawStage();
  }

  // The table of a bar. That of any but the winner has no rows until the server is asked.
  tableOf(bar, frame = this.now) {
    const [number] = frame?.bars[[...this.find(".bars").children].indexOf(bar)] ?? [];
    return frame?.tables[number];
  }

  // The table of the pair that was picked in the text.
  get pickedTable() {
    const table = this.now?.tables[this.now.picked];
    return this.picked && (`${table?.sought}` === `${this.picked}` ? table : { sought: this.picked });
  }

  // The table of the pair that the user has chosen, if they may merge it in the winner's place.
  get offer() {
    const table = this.picked ? this.pickedTable : this.tableOf(this.chosen);
    const occurs = this.picked ? table.rows?.length : table;
    const winner = this.step < this.outline.total && this.tableOf(this.find(".bars").firstChild)?.sought;
    return this.step < this.chooseBefore && !this.isHidden && occurs && `${table.sought}` !== `${winner}` ? table : null;
  }

  // How tokens are written: as "text", in "hex" where they hold a part of a character, or as "ids".
  get show() {
    const { show, hasDetails } = this.switches;
    return show === "text" && hasDetails ? "hex" : show;
  }

  notationAt(step) {
    const frame = this.frameAt(step);
    return { cards: this.cards, show: this.show, newest: frame?.tables[frame.made]?.sought[0] };
  }

  // While the pair joins, the picture is still that of the step before.
  get pictured() {
    return this.step - (this.beats.current === "joining");
  }

  drawBeat() {
    this.draw();
    if (this.beats.current === "joined" && this.hasMerges) this.beats.fly(this.stage.newChip, this.find(".listed").querySelector(".chip"));
  }

  drawStage() {
    const { pictured: step, outline, offer, find, visit } = this;
    const notation = this.notationAt(step);
    const frame = this.frameAt(step);
    const beat = this.beats.current;
    const bars = [...find(".bars").children];
    const askedBar = this.pointed ?? this.chosen;
    for (const bar of bars) bar.classList.toggle("asked", bar === askedBar);
    const asked = askedBar ? this.tableOf(askedBar, frame) : this.pickedTable;
    const coming = step < outline.total && beat !== "joined" ? this.tableOf(bars[frame?.lead ?? 0], frame) : null;
    const made = frame?.tables[frame.made];
    const looksBack = this.looksBack && !asked;
    // The token that Unigram removes is often in no word, so the list falls to one that has some.
    const listed = [coming, made, this.tableOf(bars.at(-1), frame)].find((each) => each?.rows?.length);
    const table = asked ?? (coming && !looksBack ? (listed ?? coming) : made);
    const lacksRows = table && !table.rows && (this.picked || this.stage.view === "places");
    if (lacksRows) visit.request({ rivals: true, picked: this.picked });
    find(".take").hidden = !offer;
    if (offer) redraw(find(".take"), ["Merge ", sketchPair(offer.name, notation), " instead"]);
    find(".pairs").classList.toggle("open-to-choice", step < this.chooseBefore);
    const lacksView = this.chosenView && !visit.excerpts[this.chosenView];
    if (lacksView) visit.request({ views: [this.chosenView] });
    find(".views").ariaBusy = Boolean(!frame || lacksRows || lacksView);
    const sought = (asked ?? coming)?.sought ?? [];
    this.stage.draw({
      step,
      sought,
      isNext: askedBar ? askedBar.matches(".winner") : Boolean(coming) && `${sought}` === `${coming.sought}`,
      isJoining: beat === "joining",
      table,
      made,
      toggle: made && coming && !asked && !beat && listed !== made && (looksBack ? "Show the next step" : "Show the last step"),
      isWaiting: !frame || lacksRows,
      passed: this.player.isPassing && visit.tour.filter((stop) => stop <= step).map((stop) => [stop, visit.rows[stop]]),
      notation,
    });
    if (!beat) this.stage.scrollToPair();
  }

  draw({ reopen } = {}) {
    const { find, root, outline, step, switches } = this;
    const beat = this.beats.current;
    const status = `${outline.labels.step} ${withCommas(step)} of ${withCommas(outline.total)}`;
    redraw(find(".status"), [status]);
    find(".status").style.minWidth = `${10 + 2 * withCommas(outline.total).length}ch`;
    Object.assign(find(".slider"), { value: step, ariaValueText: status });
    find(".curve").style.backgroundSize = `${(100 * (step - outline.lowest)) / (outline.highest - outline.lowest || 1)}%`;
    find(".reveal").hidden = !this.isHidden || Boolean(beat);
    root.classList.toggle("at-end", step === outline.total && !beat && Boolean(this.now));
    root.classList.toggle("passing", Boolean(this.player.isPassing));
    root.classList.toggle("shows-working", switches.showsWorking);
    this.drawExplanation(reopen);
    this.drawOutcome();
    if (reopen) this.stage.open({ ...this.visit, chosenView: this.chosenView, show: this.show });

    const barsHadFocus = find(".bars").matches(":focus-within");
    Object.assign(this, { pointed: null, chosen: null, picked: null, looksBack: false, isWaiting: !this.now });
    // Until the next pair lights up, the counts are those by which the last one won.
    const counted = beat ? step - 1 : step;
    const frame = (beat || !this.isHidden) && this.frameAt(counted);
    redraw(find(".bars"), sketchBars(frame || {}, this.notationAt(counted), counted === outline.total));
    if (this.source) redraw(find(".source"), sketchSource(this.source, this.now && !this.isHidden ? step : -1));
    this.drawStage();
    this.drawButtons();
    if (barsHadFocus && !find(".bars").matches(":focus-within")) find(".bars").firstChild?.focus();
  }

  drawExplanation(reopen) {
    const { find, now, step, outline, isHidden, show } = this;
    const notation = this.notationAt(step);
    const absent = this.player.isPassing ? outline.labels.passing : "Fetching the counts for this step…";
    let [happened, coming] = now?.reason ?? [[absent], []];
    if (now && isHidden) coming = [outline.labels.question];
    if (step === outline.highest && step < outline.total) coming = ["This offline copy ends here."];
    const namesPair = step > 0 && step < outline.highest && this.hasMerges; // and is kept on one line
    const inIds = !isHidden && show !== "text" && now?.inIds ? [sketch("span", "in-ids", now.inIds)] : [];
    redraw(find("[data-reason]"), [
      sketch("span", "happened", ...sketchSlimLine(happened, notation)),
      " ",
      sketch("span", namesPair ? "coming brief" : "coming", ...sketchSlimLine(coming, notation), ...inIds),
    ]);
    redraw(find(".story"), sketchStory(now && !isHidden ? now.story : [], notation));
    // The first screen holds only what a newcomer needs for the first merge.
    find(".why").hidden = step === 0 && outline.kind === "bpe" && !this.switches.showsWorking;
    redraw(find(".why"), [this.switches.showsWorking ? "Explain less" : "Explain more"]);
    // It keeps the room that a longer step took, or the picture would change its size at each step.
    const explanation = find(".explanation");
    if (reopen) explanation.style.minHeight = "";
    if (step < outline.total) explanation.style.minHeight = getComputedStyle(explanation).height;
  }

  drawOutcome() {
    const { find, outline, visit, pictured: step } = this;
    const [before, now] = [this.player.isPassing ? outline.lowest : step - 1, step].map((each) => visit.figures[each]?.map(withCommas));
    redraw(find(".corpus-tokens"), [`${outline.labels.tokens} `, ...sketchTally(before?.[0], now?.[0] ?? "…")]);
    const isGrowing = outline.kind === "bpe" || outline.kind === "wordpiece";
    const base = !step ? " tokens" : isGrowing ? ` = ${outline.vocabulary} +` : ` · ${outline.vocabulary}:`;
    redraw(find(".vocabulary"), ["Vocabulary ", sketch("b", "", now?.[1] ?? "…"), sketch("span", "base", base)]);
    this.list.draw({ newest: now ? step : 0, rows: visit.rows, notation: this.notationAt(step), label: outline.labels.step });
  }

  drawButtons() {
    const { step, switches } = this;
    const pressed = { quiz: this.hidesAnswer, details: switches.hasDetails };
    for (const button of this.buttons) {
      const { do: action, view, show } = button.dataset;
      const isPressed = view || show ? view === this.stage.view || show === switches.show : pressed[action];
      if (isPressed !== undefined && button.ariaPressed !== String(isPressed)) button.ariaPressed = isPressed;
      if (action === "first" || action === "previous") button.classList.toggle("spent", step === this.outline.lowest);
      if (action === "next" || action === "last") button.classList.toggle("spent", step === this.outline.highest);
    }
  }
}

var mount = component((root, payload) => (root.stepper ??= new Stepper(root)).load(payload));
