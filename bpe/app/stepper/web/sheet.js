// A sheet of chips at any step. Each gap between two symbols closes at one step or never,
// so the tokens at a step are the stretches between the gaps that are still open.

const BETWEEN_WORDS = -1;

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
      nesting.at(-1).append(holder);
      for (let position = start; position < end; position++) this.holders[position] = holder;
    }
    const line = make("div", "line", nesting[0]);
    if (heading) line.prepend(make("span", "heading", drawLook(heading)));
    if (tag) line.append(make("span", "tag", tag));
    return line;
  }

  // `made` maps a step to the token that it makes.
  tokensAt(step, made) {
    const { symbols, gaps, beyond = [] } = this.sheet;
    const tokens = [];
    for (let start = 0, end = 1; start < symbols.length; start = end++) {
      let latest = 0;
      for (; gaps[end] > 0 && gaps[end] <= step; end++) latest = Math.max(latest, gaps[end]);
      if (end === symbols.length) latest = Math.max(latest, beyond.findLast((at) => at <= step) ?? 0);
      tokens.push({ start, end, id: latest ? made[latest] : symbols[start], latest });
    }
    return tokens;
  }

  // Touches only the chips that change. Returns those that the step just made.
  draw({ cards, show = "text", step = 0, made = {}, pair = [] }) {
    const { gaps, cuts } = this.sheet;
    const tokens = this.tokensAt(step, made);
    const holdsPair = (left, right) =>
      left && right && left.id === pair[0] && right.id === pair[1] && gaps[right.start] !== BETWEEN_WORDS;
    const justMade = [];
    let previous = null;
    this.pairs = [];
    tokens.forEach((token, index) => {
      const { start, end, id } = token;
      const chip = this.chips[start] ?? this.insertChip(start, previous);
      if (chip.token?.id !== id || chip.show !== show) {
        fillChip(chip, id, cards, show, [...new Set([cuts[start], cuts[end]])].filter(Boolean));
        chip.show = show;
      }
      for (let inside = start + 1; inside < end; inside++) this.removeChip(inside, chip);
      const isLeft = Boolean(holdsPair(token, tokens[index + 1]));
      const isRight = Boolean(holdsPair(tokens[index - 1], token));
      const isNew = step > 0 && token.latest === step;
      const marks = isLeft + 2 * isRight + 4 * isNew;
      if (marks !== (chip.marks ?? 0)) {
        chip.classList.toggle("pair-left", isLeft);
        chip.classList.toggle("pair-right", isRight);
        chip.classList.toggle("new", isNew);
        chip.marks = marks;
      }
      if (isLeft) this.pairs.push(chip);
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
