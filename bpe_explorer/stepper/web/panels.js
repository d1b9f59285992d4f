// What stands around the stepper's picture.

const withCommas = new Intl.NumberFormat("en-US").format;

// A line of two tokens with a plus sign, or of one.
function sketchPair(line, notation) {
  const parts = sketchSlimLine(line, notation);
  const em = widthOf(parts, Infinity);
  // Only a pair that may not fit is laid out so that its halves give way.
  return Object.assign(sketch("span", em > LONG_CHIP_EM ? "pair wide" : "pair", ...parts), { em });
}

// A `notation` has what it takes to write tokens at a step: the cards, how to show them, and which is the newest.
function sketchSlimLine(line, { cards, show, newest }) {
  // Ids take the place of tokens only in the picture.
  const parts = sketchLine(line, cards, show === "hex" ? show : "text", sketchSlimChip);
  for (const part of parts) if (part.token && part.token.id === newest) part.className += " fresh";
  return parts;
}

// A count, after the one that it has just changed from.
function sketchTally(before, now) {
  return [sketch("span", "", before && before !== now ? `${before} → ` : ""), sketch("b", "", now)];
}

function sketchBars({ bars = [], tables, lead = 0 }, notation, isLast) {
  const wide = (part, width) => Object.assign(part, { attributes: { style: `width: ${width}` } });
  const pairs = bars.map(([number]) => sketchPair(tables[number].name, notation));
  const pairEm = Math.max(5, ...pairs.map(({ em }) => Math.ceil(em + 0.2)));
  // As wide in bold as not, so that all bars have one track.
  const figureEm = 0.58 * Math.max(...bars.map(([, figure]) => figure.length));
  return bars.map(([number, figure, length], index) => {
    const track = sketch("span", "track", wide(sketch("span", "fill"), `${length * 100}%`));
    const parts = [wide(pairs[index], `${pairEm}em`), track, wide(sketch("span", "figure", figure), `${figureEm}em`)];
    const bar = sketch("li", index <= lead && !isLast ? "winner" : "", ...parts);
    return Object.assign(bar, { key: `${tables[number].sought}`, attributes: { tabindex: index ? -1 : 0 } });
  });
}

function sketchStory(story, notation) {
  return story.map(([heading, line]) => {
    const told = sketch("dd", "", ...sketchSlimLine(line, notation));
    return sketch("div", `told-${heading.toLowerCase()}`, sketch("dt", "", heading), told);
  });
}

// All are quiet links, unless the first is given another class.
function sketchButtons(labels, first = "link") {
  return labels.map((label, index) => ({ ...sketch("button", index ? "link" : first, label), attributes: { "data-go": label } }));
}

// A clip path for the area between zero and a curve, whose points are [step, count].
function areaUnder(curve) {
  const [first, last, most] = [curve[0][0], curve.at(-1)[0], Math.max(...curve.map(([, count]) => count))];
  const points = curve.map(([step, count]) => `${(100 * (step - first)) / (last - first || 1)}% ${100 - (100 * count) / (most || 1)}%`);
  return `polygon(0 100%, ${points}, 100% 100%)`;
}

// Lines of code. Those at work in a step are marked, and say what they find.
function sketchSource({ lines, atWork }, step) {
  return lines.map((line, number) => {
    const [mark = "", remark] = atWork[step]?.[number] ?? [];
    return sketch("p", mark, line, ...(remark ? [sketch("b", "", remark)] : []));
  });
}

const LISTED_AT_ONCE = 45;

// The tokens that the steps made. Older ones are drawn on scrolling, so a step costs the same however long the row.
class MergeList {
  constructor(element) {
    this.element = element;
    addRovingFocus(element, "button", UP_AND_DOWN);
    element.addEventListener("scroll", () => {
      this.isScrolled = element.scrollLeft < 0;
      const isNearEnd = 2 * element.clientWidth - element.scrollLeft > element.scrollWidth;
      if (this.isScrolled && isNearEnd) this.fill(element.children.length + LISTED_AT_ONCE);
    });
    // Most mice have no wheel that turns sideways.
    element.addEventListener("wheel", (event) => {
      if (!event.deltaY || element.scrollWidth <= element.clientWidth) return;
      event.preventDefault();
      element.scrollLeft += event.deltaY;
    });
  }

  draw(contents) {
    const hadFocus = this.element.matches(":focus-within");
    this.contents = contents;
    this.fill(LISTED_AT_ONCE);
    if (this.isScrolled) this.element.scrollLeft = 0;
    if (hadFocus) this.element.firstChild?.focus();
  }

  // The first step that is not at hand leads on to the earlier ones.
  fill(length) {
    const { newest, rows, notation, label } = this.contents;
    const buttons = [];
    for (let step = newest; step > Math.max(newest - length, 0) && (step === newest || rows[step + 1]); step--) {
      const button = sketch("button", "", ...sketchSlimLine(rows[step] ?? ["…"], notation));
      const attributes = { "data-step": step, title: `${label} ${withCommas(step)}`, tabindex: step === newest ? 0 : -1 };
      buttons.push(Object.assign(button, { key: step, attributes }));
    }
    redraw(this.element, buttons);
  }
}
