// The panels around the stepper's text.

const withCommas = new Intl.NumberFormat("en-US").format;

// Setting the same text again would cost a layout.
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Two tokens, or one.
function drawPair(tokens, cards) {
  const chips = tokens.map((id) => drawSlimChip(id, cards));
  const pair = make("span", "pair", ...(chips.length === 2 ? [chips[0], " + ", chips[1]] : chips));
  pair.em = widthOf(chips, Infinity) + chips.length - 1;
  // Only a pair that may not fit is laid out so that its halves give way.
  if (pair.em > LONG_CHIP_EM) pair.classList.add("wide");
  return pair;
}

// Most pairs are still there after a step, and keep their elements.
function drawBars(list, { bars = [], tallies, lead = 0 }, cards, isLast) {
  const earlier = new Map([...list.children].filter((bar) => bar.cards === cards).map((bar) => [bar.key, bar]));
  const drawn = bars.map(([number, figure, length], index) => {
    const tally = tallies[number];
    const key = `${tally.sought}`;
    const bar =
      earlier.get(key) ??
      make("li", "", drawPair(tally.sought, cards), make("span", "track", make("span", "fill")), make("span", "figure"));
    Object.assign(bar, { key, cards, tally, tabIndex: index ? -1 : 0 });
    bar.classList.toggle("winner", index <= lead && !isLast);
    bar.children[1].firstChild.style.width = `${length * 100}%`;
    setText(bar.lastChild, figure);
    return bar;
  });
  for (const bar of [...list.children]) if (!drawn.includes(bar)) bar.remove();
  drawn.forEach((bar, index) => list.children[index] === bar || list.insertBefore(bar, list.children[index] ?? null));
  const pairs = Math.max(5.5, ...drawn.map((bar) => Math.ceil(bar.firstChild.em)));
  const figures = Math.max(0, ...bars.map(([, figure]) => figure.length));
  const widths = `--pairs: ${pairs}em; --figures: ${0.58 * figures}em;`;
  if (list.widths !== widths) list.style.cssText = list.widths = widths;
}

function drawStory(story, cards, inIds) {
  return story.map(([heading, line]) => {
    const told = make("dd", "", ...drawLine(line, cards));
    if (heading === "Next" && inIds) told.append(make("span", "in-ids", inIds));
    return make("div", `told-${heading.toLowerCase()}`, make("dt", "", heading), told);
  });
}

function drawRivals({ hasRivals, rivals }, cards) {
  if (!hasRivals) return [];
  const heading = make("h2", "", "Other tie rules would pick");
  if (!rivals) return [heading, make("p", "note", "Trying each of them…")];
  const [rules, picks] = rivals;
  if (!picks) return [];
  const rows = picks.map((pair, index) => {
    const [rule, parting] = rules[index];
    return make("li", "", make("span", "", rule), drawPair(pair, cards), make("span", "note", parting));
  });
  return [heading, make("ul", "", ...rows)];
}

const LIST_ROWS = 24;

// Newest first. Older rows are made on scrolling, so a step costs the same however long the list.
class MergeList {
  constructor(element) {
    this.element = element;
    addRovingFocus(element, "button", UP_AND_DOWN);
    element.addEventListener("scroll", () => {
      if (element.scrollTop + 2 * element.clientHeight > element.scrollHeight) this.extend();
    });
  }

  draw(step, rows, cards) {
    const { element } = this;
    const hadFocus = element.matches(":focus-within");
    if (rows === this.rows && step === this.newest + 1 && element.firstChild) {
      this.pushRow(step);
    } else {
      Object.assign(this, { rows, cards, next: step });
      element.replaceChildren();
      this.extend();
    }
    this.newest = step;
    if (!element.firstChild) return;
    element.firstChild.tabIndex = 0;
    if (hadFocus) element.firstChild.focus();
  }

  // One step on, the other rows keep their layout.
  pushRow(step) {
    const { element } = this;
    element.firstChild.tabIndex = -1;
    element.prepend(this.drawRow(step));
    for (; element.children.length > LIST_ROWS; this.next++) element.lastChild.remove();
  }

  extend() {
    const last = Math.max(this.next - LIST_ROWS, 0);
    // The first row that is not at hand leads on to the earlier ones.
    const isAtHand = () => !this.element.firstChild || this.rows[this.next + 1];
    for (; this.next > last && isAtHand(); this.next--) this.element.append(this.drawRow(this.next));
  }

  drawRow(step) {
    const line = this.rows[step] ?? ["and earlier…"];
    const rule = line.map((part) => (typeof part === "number" ? drawLook(this.cards[part][0]) : part));
    const row = make("button", "", make("span", "number", withCommas(step)), make("span", "", ...rule));
    row.dataset.step = step;
    row.tabIndex = -1;
    return row;
  }
}
