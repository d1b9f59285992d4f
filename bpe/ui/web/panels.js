// The panels around the stepper's text.

const withCommas = (number) => number.toLocaleString("en-US");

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

// Newest first. A step adds or removes one row, so its cost does not grow with the list.
class MergeList {
  constructor(element) {
    this.element = element;
    addRovingFocus(element, "button", UP_AND_DOWN);
  }

  reset({ listed, listedFrom, cards }) {
    Object.assign(this, { listed, listedFrom, cards, shown: 0 });
    this.element.replaceChildren();
    if (listedFrom) this.element.append(this.row(listedFrom, "and earlier…"));
  }

  row(step, ...content) {
    const row = make("button", "", make("span", "number", withCommas(step)), make("span", "", ...content));
    row.dataset.step = step;
    row.tabIndex = -1;
    return row;
  }

  draw(step) {
    const { element, cards } = this;
    const wanted = Math.max(0, Math.min(step - this.listedFrom, this.listed.length));
    const hadFocus = element.matches(":focus-within");
    if (element.firstChild) element.firstChild.tabIndex = -1;
    for (; this.shown > wanted; this.shown--) element.firstChild.remove();
    for (; this.shown < wanted; this.shown++) {
      const [left, right] = cards[this.listed[this.shown]][2].map((id) => drawLook(cards[id][0]));
      element.prepend(this.row(this.listedFrom + this.shown + 1, left, " + ", right));
    }
    if (!element.firstChild) return;
    element.firstChild.tabIndex = 0;
    if (hadFocus) element.firstChild.focus();
  }
}
