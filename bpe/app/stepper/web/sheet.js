// A sheet of chips at any step, as ../sheet.py describes it.

const BETWEEN_WORDS = -1;
const BRIEF_RUN = 16; // symbols, which fit any line and so need not wrap

class SheetView {
  constructor(sheet, className = "") {
    this.sheet = sheet;
    this.chips = []; // by the position at which they start
    this.holders = [];
    this.element = make("div", `sheet ${className}`, ...sheet.lines.map((line) => this.drawRuns(line)));
  }

  drawRuns({ level: base, runs, tag, heading }) {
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
      const holder = make("span", this.sheet.gaps[start] === BETWEEN_WORDS ? "run word" : "run");
      if (end - start <= BRIEF_RUN) holder.classList.add("brief");
      nesting.at(-1).append(holder);
      for (let position = start; position < end; position++) this.holders[position] = holder;
    }
    const line = make("div", "line", nesting[0]);
    if (heading) line.prepend(make("span", "heading", drawLook(heading)));
    if (tag) line.append(make("span", "tag", tag));
    return line;
  }

  // Each token leads to the next, so those that a later change covered are never reached.
  tokensAt(step) {
    const { symbols, changes = [] } = this.sheet;
    const latest = new Int32Array(symbols.length).fill(-1);
    for (let at = 0; changes[at] <= step; at += 4) latest[changes[at + 1]] = at;
    const tokens = [];
    for (let start = 0; start < symbols.length; start = tokens.at(-1).end) {
      const at = latest[start];
      if (at < 0) tokens.push({ start, end: start + 1, id: symbols[start], since: 0 });
      else tokens.push({ start, end: changes[at + 2], id: changes[at + 3], since: changes[at] });
    }
    return tokens;
  }

  // Touches only the chips that change. Returns those that the step just made.
  // `sought` is a pair or one token to mark; `isNext` says that the coming step takes it.
  draw({ cards, show = "text", step = 0, sought = [], isNext = false }) {
    const { gaps, cuts } = this.sheet;
    const tokens = this.tokensAt(step);
    const holdsPair = (left, right) =>
      left?.id === sought[0] && right && right.id === sought[1] && gaps[right.start] !== BETWEEN_WORDS;
    const justMade = [];
    let previous = null;
    this.marked = [];
    tokens.forEach((token, index) => {
      const { start, end, id } = token;
      const chip = this.chips[start] ?? this.insertChip(start, previous);
      if (chip.token?.id !== id || chip.show !== show) {
        fillChip(chip, id, cards, show, ownersOf(cuts, start, end));
        if (show === "plain" && chip.token.partOf.length) chip.replaceChildren(drawPart(cuts, start));
        chip.show = show;
      }
      for (let inside = start + 1; inside < end; inside++) this.removeChip(inside, chip);
      const isLeft = Boolean(holdsPair(token, tokens[index + 1]));
      const isRight = Boolean(holdsPair(tokens[index - 1], token));
      const isAlone = sought.length === 1 && id === sought[0];
      const isNew = step > 0 && token.since === step;
      const next = isNext && (isLeft || isAlone) ? sought.join(" ") : "";
      const marks = isLeft + 2 * isRight + 4 * isNew + 8 * isAlone;
      if (marks !== (chip.marks ?? 0) || next !== (chip.next ?? "")) {
        chip.classList.toggle("pair-left", isLeft);
        chip.classList.toggle("pair-right", isRight);
        chip.classList.toggle("pointed", isAlone);
        chip.classList.toggle("new", isNew);
        if (next) chip.dataset.nextPair = next;
        else delete chip.dataset.nextPair;
        Object.assign(chip, { marks, next });
      }
      chip.neighbour = gaps[end] === BETWEEN_WORDS ? undefined : tokens[index + 1]?.id;
      if (isLeft || isAlone) this.marked.push(chip);
      if (isNew) justMade.push(chip);
      previous = chip;
    });
    return justMade;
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
    this.chips[position] = undefined;
  }
}

// The characters that a token's edges cut.
function ownersOf(cuts, start, end) {
  return (cuts[start] === cuts[end] ? [cuts[start]] : [cuts[start], cuts[end]]).filter(Boolean);
}

// One byte of a character, for a reader who has not asked for hex: the character, and which byte.
function drawPart(cuts, position) {
  let [first, last] = [position, position];
  while (cuts[first]) first--;
  while (cuts[last + 1]) last++;
  const which = make("span", "part", `${position - first + 1}/${last - first + 1}`);
  return make("bdi", "look", make("span", "whole", cuts[first + 1]), which);
}
