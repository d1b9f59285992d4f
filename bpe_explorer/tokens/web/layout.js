// A layout of chips at any step, as ../layout.py describes it.

const BETWEEN_WORDS = -1;
const BRIEF_RUN = 16; // symbols, which fit any line and so need not wrap

class LayoutView {
  constructor(layout, className = "") {
    this.layout = layout;
    this.isBare = className.startsWith("text");
    this.chips = []; // by the position at which they start
    this.shown = []; // their sketches
    this.holders = [];
    this.element = make("div", `layout ${className}`, ...layout.lines.map((line) => this.drawRuns(line)));
  }

  drawRuns({ level: base, runs, tag }) {
    const nesting = [make("div", "runs")];
    nesting[0].dir = base ? "rtl" : "ltr";
    for (const [start, end, level] of runs) {
      nesting.length = Math.min(nesting.length, level - base + 1);
      while (nesting.length <= level - base) {
        const turned = make("span", "turned");
        turned.dir = (base + nesting.length) % 2 ? "rtl" : "ltr";
        nesting.at(-1).append(turned);
        nesting.push(turned);
      }
      const holder = make("span", this.layout.gaps[start] === BETWEEN_WORDS ? "run word" : "run");
      if (end - start <= BRIEF_RUN) holder.classList.add("brief");
      nesting.at(-1).append(holder);
      for (let position = start; position < end; position++) this.holders[position] = holder;
    }
    const line = make("div", "line", nesting[0]);
    if (tag) line.append(make("span", "tag", tag));
    return line;
  }

  // Touches only the chips that change. Returns those that the step just made.
  // `sought` is a pair or one token to mark; `isNext` says that the coming step takes it.
  // With `isJoining`, that step is under way, so of pairs that overlap only those that it takes are marked.
  draw({ cards, show = "text", step = 0, sought = [], isNext = false, isJoining = false }) {
    const { symbols, gaps, changes = [] } = this.layout;
    const latest = new Int32Array(symbols.length).fill(-1);
    for (let at = 0; changes[at] <= step; at += 4) latest[changes[at + 1]] = at;
    const idAt = (start) => (latest[start] < 0 ? symbols[start] : changes[latest[start] + 3]);
    const [first, second] = sought;
    const nextPair = isNext && !isJoining ? sought.join(" ") : "";
    const justMade = [];
    this.marked = [];
    this.tokens = 0;
    // Each token leads to the next, so those that a later change covered are never reached.
    for (let start = 0, end, previous, isRight = false; start < symbols.length; start = end) {
      const [id, at] = [idAt(start), latest[start]];
      end = at < 0 ? start + 1 : changes[at + 2];
      const neighbour = end < symbols.length && gaps[end] !== BETWEEN_WORDS ? idAt(end) : undefined;
      const isAlone = id === first && second === undefined;
      const isLeft = id === first && !isAlone && neighbour === second && !(isJoining && isRight);
      const isNew = !isJoining && at >= 0 && step > 0 && changes[at] === step;
      const marks = (isLeft ? " pair-left" : "") + (isRight ? " pair-right" : "") + (isAlone ? " going" : "") + (isNew ? " new" : "");
      const next = isLeft || isAlone ? nextPair : "";
      const chip = this.chips[start] ?? this.insertChip(start, previous);
      const shown = this.shown[start];
      if (shown?.token.id !== id || shown.end !== end || shown.show !== show || shown.marks !== marks || shown.next !== next) {
        this.fill(start, id, cards, { end, show, marks, next });
      }
      this.shown[start].token.neighbour = neighbour;
      if (isLeft || isAlone) this.marked.push(chip);
      if (isNew) justMade.push(chip);
      this.tokens++;
      previous = chip;
      isRight = isLeft;
    }
    if (step === 0) this.tokensAtStart = this.tokens;
    return justMade;
  }

  fill(start, id, cards, state) {
    const { end, show, marks, next } = state;
    const { cuts } = this.layout;
    const wanted = Object.assign(sketchChip(id, cards, show, [cuts[start], cuts[end]]), state);
    if (this.isBare) bare(wanted);
    wanted.className += marks;
    wanted.attributes = hooks(next || undefined, marks.endsWith(" new"));
    update(this.chips[start], wanted, this.shown[start] ?? {});
    this.shown[start] = wanted;
    for (let inside = start + 1; inside < end; inside++) this.removeChip(inside, this.chips[start]);
  }

  insertChip(position, previous) {
    const chip = (this.chips[position] = make("span", "chip"));
    if (position === 0) chip.tabIndex = 0;
    const holder = this.holders[position];
    if (previous?.parentNode === holder) previous.after(chip);
    else holder.prepend(chip);
    return chip;
  }

  removeChip(position, heir) {
    const chip = this.chips[position];
    if (!chip) return;
    if (chip.hasAttribute("tabindex") && chip.matches(":focus")) {
      if (heir.tabIndex < 0) heir.tabIndex = -1;
      heir.focus();
    }
    chip.remove();
    this.chips[position] = this.shown[position] = undefined;
  }
}
