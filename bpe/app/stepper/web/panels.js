// The panels around the stepper's text.

const withCommas = new Intl.NumberFormat("en-US").format;

// Setting the same text again would cost a layout.
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Two tokens, or one.
function drawPair([left, right], cards) {
  return make("span", "pair", ...drawLine(right === undefined ? [left] : [left, " + ", right], cards));
}

function drawBars({ bars, tallies, lead = 0 }, cards, isLast) {
  return bars.map(([number, figure, length], index) => {
    const tally = tallies[number];
    const bar = make("li", index > lead || isLast ? "" : "winner", drawPair(tally.sought, cards));
    const fill = make("span", "fill");
    fill.style.width = `${length * 100}%`;
    bar.append(make("span", "track", fill), make("span", "figure", figure));
    bar.tally = tally;
    bar.tabIndex = index ? -1 : 0;
    return bar;
  });
}

function drawStory(story, cards, inIds) {
  return story.map(([heading, line]) => {
    const told = make("dd", "", ...drawLine(line, cards));
    if (heading === "Next" && inIds) told.append(make("span", "in-ids", inIds));
    return make("div", `told-${heading.toLowerCase()}`, make("dt", "", heading), told);
  });
}

function drawRivals(picks, rivals, cards) {
  if (!picks) return [];
  const rows = picks.map((pair, index) => {
    const [rule, parting] = rivals[index];
    return make("li", "", make("span", "", rule), drawPair(pair, cards), make("span", "note", parting));
  });
  return [make("h2", "", "Other tie rules would pick"), make("ul", "", ...rows)];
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
