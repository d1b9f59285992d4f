// The panels around the stepper's text.

const withCommas = new Intl.NumberFormat("en-US").format;

function drawPair(left, right, cards) {
  return make("span", "pair", ...drawLine([left, " + ", right], cards));
}

function drawBars(bars, cards) {
  return bars.map(([left, right, figure, share], index) => {
    const bar = make("li", index ? "" : "winner", drawPair(left, right, cards));
    const fill = make("span", "fill");
    fill.style.width = `${share * 100}%`;
    bar.append(make("span", "track", fill), make("span", "figure", figure));
    bar.pair = [left, right];
    if (!index) bar.tabIndex = 0;
    return bar;
  });
}

function drawStory(story, cards) {
  return story.flatMap(([heading, line]) => [
    make("dt", "", heading),
    make("dd", heading === "Next" ? "rule" : "", ...drawLine(line, cards)),
  ]);
}

function drawRivals(picks, { rivals, cards }) {
  if (!picks.length) return [];
  const rows = picks.map(([left, right], index) => {
    const [rule, parting] = rivals[index];
    return make("li", "", make("span", "", rule), drawPair(left, right, cards), make("span", "note", parting));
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

  draw(step, trace) {
    const { element } = this;
    const hadFocus = element.matches(":focus-within");
    if (trace === this.trace && step === this.newest + 1 && element.firstChild) {
      this.pushRow(step);
    } else {
      Object.assign(this, { trace, next: step });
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
    const last = Math.max(this.next - LIST_ROWS, this.trace.listedFrom - 1, 0);
    for (; this.next > last; this.next--) this.element.append(this.drawRow(this.next));
  }

  drawRow(step) {
    const { listed, listedFrom, cards } = this.trace;
    const parents = cards[listed[step - listedFrom - 1]]?.[2].map((id) => drawLook(cards[id][0]));
    const rule = parents ? [parents[0], " + ", parents[1]] : ["and earlier…"];
    const row = make("button", "", make("span", "number", withCommas(step)), make("span", "", ...rule));
    row.dataset.step = step;
    row.tabIndex = -1;
    return row;
  }
}
