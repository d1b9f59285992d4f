// Steps through a trace. It knows no algorithm: every token, count and sentence comes from Python.

class Stepper {
  constructor(root) {
    this.root = root;
    // These elements never change, and a search would pass through every chip.
    const found = {};
    this.find = (selector) => (found[selector] ??= root.querySelector(selector));
    this.buttons = root.querySelectorAll("button");
    Object.assign(this, { switches: readSwitches(), isRevealed: false });
    this.find(".speed").value = this.switches.speed;
    this.stage = new Stage(root, this.find);
    this.beats = new Beats(root, () => this.drawBeat());
    this.list = new MergeList(this.find(".listed"));
    this.hideTooltip = addTooltip(root);
    addControls(this);
  }

  load(payload, tell) {
    const { visit, trace, chooseBefore, source, onward, offers } = payload;
    const isNew = visit !== this.contact?.visit;
    if (isNew) {
      clearTimeout(this.contact?.timer);
      this.contact = new Contact(this.root, payload);
    }
    this.contact.receive(trace, tell);
    const watched = payload.watched ?? trace.outline.opening;
    const reopen = isNew || watched.text !== this.watched.text;
    Object.assign(this.contact.cards, watched.cards);
    Object.assign(this, { chooseBefore, source, onward, offers, watched });
    const isSwitched = payload.hidesAnswer !== this.hidesAnswer;
    this.hidesAnswer = payload.hidesAnswer;
    const box = this.find(".sentence");
    Object.assign(box, { readOnly: !tell || !payload.watched, maxLength: watched.longest, placeholder: watched.text });
    if (!box.matches(":focus")) box.value = watched.text;
    if (isNew) this.begin();
    if (reopen || isSwitched || this.isWaiting) this.draw({ reopen });
    this.contact.moved(this.step);
  }

  begin() {
    const { find, root } = this;
    const { outline, cards, lowest, highest, step } = this.contact;
    Object.assign(this, { outline, cards, lowest, highest, step: Math.min(step, highest), isRevealed: false });
    this.pause();
    this.beats.stop();
    Object.assign(find(".slider"), { min: lowest, max: highest });
    for (const element of root.querySelectorAll("[data-label]")) {
      element.textContent = outline.labels[element.dataset.label];
    }
    root.dataset.kind = outline.kind;
    root.classList.toggle("has-notes", outline.hasNotes);
    root.classList.toggle("compact", Boolean(this.source));
    find(".source").hidden = !this.source;
    globalThis.bpePage?.offerSkipTo(find("[data-do=next]"));
  }

  get isHidden() {
    return this.hidesAnswer && !this.isRevealed && this.step < this.outline.total;
  }

  get now() {
    return this.contact.frames.get(this.step);
  }

  flip(changes) {
    keepSwitches(Object.assign(this.switches, changes));
    this.beats.stop();
    this.draw({ reopen: "views" in changes });
  }

  // With `isWatched`, the merge is shown in beats.
  goTo(wanted, isWatched = false) {
    const step = Math.max(this.lowest, Math.min(this.highest, wanted));
    if (step === this.step) return;
    // Someone who presses again in mid-beat has not seen the pair, and wants the result.
    const joins = !this.beats.current && this.outline.kind !== "unigram";
    Object.assign(this, { step, isRevealed: false });
    this.hideTooltip();
    this.beats.stop();
    if (isWatched && this.now && this.contact.frames.has(step - 1)) this.beats.start({ joins });
    else this.draw();
    this.contact.moved(step);
  }

  // A hidden answer is one more press.
  advance() {
    const isFast = this.timer && this.switches.speed < JOIN_MS + HOLD_MS;
    if (this.isHidden) this.reveal();
    else this.goTo(this.step + 1, !isFast && !matchMedia("(prefers-reduced-motion: reduce)").matches);
  }

  reveal() {
    const hadFocus = this.find(".reveal").matches(":focus");
    this.isRevealed = true;
    this.beats.stop();
    this.draw();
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
    this.find("[data-reason]").ariaLive = "off";
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    setText(this.find(".play"), "Play");
    this.find("[data-reason]").ariaLive = "polite";
  }

  // A bar under the pointer is asked about for the moment; a chosen one, until the next step.
  ask(changes) {
    if (this.beats.current || Object.entries(changes).every(([name, value]) => this[name] === value)) return;
    Object.assign(this, changes);
    this.drawStage();
  }

  // The pair that the user has picked out, if they may merge it in the winner's place.
  get offer() {
    const pair = this.picked ?? this.chosen?.table.sought;
    const winner = this.step < this.outline.total && this.now?.tables[this.now.bars[0][0]].sought;
    return this.step < this.chooseBefore && !this.isHidden && pair && `${pair}` !== `${winner}` ? pair : null;
  }

  // How tokens are written: as "text", in "hex" where they hold a part of a character, or as "ids".
  get show() {
    const { show, hasDetails } = this.switches;
    return show === "text" && hasDetails ? "hex" : show;
  }

  penAt(step) {
    const frame = this.contact.frames.get(step);
    return { cards: this.cards, show: this.show, newest: frame?.tables[frame.made]?.sought[0] };
  }

  // While the pair joins, the picture is still that of the step before.
  get pictured() {
    return this.step - (this.beats.current === "joining");
  }

  drawBeat() {
    this.draw();
    const isMerge = this.outline.kind !== "unigram";
    if (this.beats.current === "joined" && isMerge) this.beats.fly(this.stage.newChip, this.find(".listed").querySelector(".chip"));
  }

  drawStage() {
    const { pictured: step, outline, offer } = this;
    const pen = this.penAt(step);
    const frame = this.contact.frames.get(step);
    const beat = this.beats.current;
    const bars = [...this.find(".bars").children];
    const asked = this.pointed ?? this.chosen;
    for (const bar of bars) bar.classList.toggle("asked", bar === asked);
    const bar = asked ?? (step < outline.total && beat !== "joined" ? bars[frame?.lead ?? 0] : null);
    const picked = !this.pointed && this.picked && offer;
    const made = frame?.tables[frame.made];
    const looksBack = this.looksBack && !asked;
    // The token that Unigram removes is often in no word, so the list falls to one that has some.
    const table = asked?.table ?? [bar?.table, made, bars.at(-1)?.table].find((each) => each?.rows.length);
    this.find(".take").hidden = !offer;
    const offered = this.picked ? this.pickedName : this.chosen?.table.name;
    if (offer) redraw(this.find(".take"), ["Merge ", sketchPair(offered, pen), " instead"]);
    this.find(".pairs").classList.toggle("open-to-choice", step < this.chooseBefore);
    this.stage.draw({
      step,
      sought: picked || (bar?.table.sought ?? []),
      isNext: !picked && Boolean(bar?.matches(".winner")),
      isJoining: beat === "joining",
      table: bar && !looksBack ? (table ?? bar.table) : made,
      made,
      toggle: made && bar && !beat && table !== made && (looksBack ? "Show the next step" : "Show the last step"),
      isWaiting: !frame,
      pen,
    });
    if (!beat) this.stage.scrollToPair();
  }

  draw({ reopen } = {}) {
    const { find, root, outline, cards, step, switches } = this;
    const beat = this.beats.current;
    const status = `${outline.labels.step} ${withCommas(step)} of ${withCommas(outline.total)}`;
    setText(find(".status"), status);
    find(".status").style.minWidth = `${10 + 2 * withCommas(outline.total).length}ch`;
    Object.assign(find(".slider"), { value: step, ariaValueText: status });
    find(".reveal").hidden = !this.isHidden || Boolean(beat);
    root.classList.toggle("at-end", step === outline.total && !beat);
    root.classList.toggle("shows-working", switches.showsWorking);
    this.drawExplanation();
    redraw(find(".offers"), sketchButtons(this.offers, "link"));
    if (reopen) this.stage.open(outline, cards, this.watched, switches.views[outline.name], root.matches(".at-end") ? step : outline.widestStep);
    this.drawButtons();

    const barsHadFocus = find(".bars").matches(":focus-within");
    Object.assign(this, { pointed: null, chosen: null, picked: null, looksBack: false, isWaiting: !this.now });
    // Until the next pair lights up, the counts are those by which the last one won.
    const counted = beat ? step - 1 : step;
    const frame = (beat || !this.isHidden) && this.contact.frames.get(counted);
    redraw(find(".bars"), sketchBars(frame || {}, this.penAt(counted), counted === outline.total));
    if (this.source) redraw(find(".source"), sketchSource(this.source, this.now && !this.isHidden ? step : -1));
    this.drawStage();
    this.drawOutcome();
    if (barsHadFocus && !find(".bars").matches(":focus-within")) find(".bars").firstChild?.focus();
  }

  drawExplanation() {
    const { find, now, step, outline, isHidden, show } = this;
    const pen = this.penAt(step);
    let [happened, coming] = now?.reason ?? [["Fetching the counts for this step…"], []];
    if (now && isHidden) coming = [outline.labels.question];
    if (step === this.highest && step < outline.total) coming = ["This offline copy ends here."];
    const namesPair = step > 0 && step < outline.total && outline.kind !== "unigram"; // and is kept on one line
    const inIds = !isHidden && show !== "text" && now?.inIds ? [sketch("span", "in-ids", now.inIds)] : [];
    redraw(find("[data-reason]"), [
      sketch("span", "happened", ...sketchSlimLine(happened, pen)),
      " ",
      sketch("span", namesPair ? "coming brief" : "coming", ...sketchSlimLine(coming, pen), ...inIds),
    ]);
    redraw(find(".story"), sketchStory(now && !isHidden ? now.story : [], pen));
    redraw(find(".onward"), sketchButtons(this.root.matches(".at-end") ? this.onward : [], ""));
    // The first screen holds only what a newcomer needs for the first merge.
    find(".why").hidden = step === 0 && outline.kind === "bpe" && !this.switches.showsWorking;
    setText(find(".why"), this.switches.showsWorking ? "Explain less" : "Explain more");
  }

  drawOutcome() {
    const { find, outline, pictured: step } = this;
    const [before, now] = [step - 1, step].map((each) => this.contact.frames.get(each)?.figures);
    redraw(find(".corpus-tokens"), [`${outline.labels.tokens} `, ...sketchTally(before?.[0], now?.[0] ?? "…")]);
    const { sheet } = this.stage;
    redraw(find(".watched-tokens"), [...sketchTally(step && String(sheet.tokensAtStart), String(sheet.tokens)), sheet.tokens === 1 ? " token" : " tokens"]);
    const isGrowing = outline.kind === "bpe" || outline.kind === "wordpiece";
    const base = !step ? " tokens" : isGrowing ? ` = ${outline.vocabulary} +` : ` · ${outline.vocabulary}:`;
    redraw(find(".vocabulary"), ["Vocabulary ", sketch("b", "", now?.[1] ?? "…"), sketch("span", "base", base)]);
    this.list.draw({ newest: now ? step : 0, rows: this.contact.rows, pen: this.penAt(step), label: outline.labels.step });
  }

  drawButtons() {
    const { step, switches } = this;
    const pressed = { quiz: this.hidesAnswer, details: switches.hasDetails };
    for (const button of this.buttons) {
      const { do: action, view, show } = button.dataset;
      const isPressed = view || show ? view === this.stage.view || show === switches.show : pressed[action];
      if (isPressed !== undefined && button.ariaPressed !== String(isPressed)) button.ariaPressed = isPressed;
      if (action === "first" || action === "previous") button.classList.toggle("spent", step === this.lowest);
      if (action === "next" || action === "last") button.classList.toggle("spent", step === this.highest);
    }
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
