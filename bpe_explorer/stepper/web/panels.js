// The panels around the stepper's text.

const withCommas = new Intl.NumberFormat("en-US").format;

// Two tokens, or one.
function sketchPair(tokens, cards) {
  const chips = tokens.map((id) => sketchSlimChip(id, cards));
  const em = widthOf(chips, Infinity) + chips.length - 1;
  // Only a pair that may not fit is laid out so that its halves give way.
  const pair = sketch("span", em > LONG_CHIP_EM ? "pair wide" : "pair", ...(chips.length === 2 ? [chips[0], " + ", chips[1]] : chips));
  return Object.assign(pair, { em });
}

function sketchBars({ bars = [], tables, lead = 0 }, cards, isLast) {
  const wide = (part, width) => Object.assign(part, { attributes: { style: `width: ${width}` } });
  const pairs = bars.map(([number]) => sketchPair(tables[number].sought, cards));
  const pairEm = Math.max(5.5, ...pairs.map(({ em }) => Math.ceil(em)));
  // As wide in bold as not, so that all bars have one track.
  const figureEm = 0.58 * Math.max(...bars.map(([, figure]) => figure.length));
  return bars.map(([number, figure, length], index) => {
    const track = sketch("span", "track", wide(sketch("span", "fill"), `${length * 100}%`));
    const parts = [wide(pairs[index], `${pairEm}em`), track, wide(sketch("span", "figure", figure), `${figureEm}em`)];
    const bar = sketch("li", index <= lead && !isLast ? "winner" : "", ...parts);
    return Object.assign(bar, { key: `${tables[number].sought}`, table: tables[number], attributes: { tabindex: index ? -1 : 0 } });
  });
}

const SHORT_HEADING = 5; // letters

function sketchStory(story, cards, inIds) {
  // A grid would measure the headings, and lay out each line several times over.
  const width = story.some(([heading]) => heading.length > SHORT_HEADING) ? " wide" : "";
  return story.map(([heading, line]) => {
    const told = sketch("dd", "", ...sketchLine(line, cards, sketchSlimChip));
    if (heading === "Next" && inIds) told.children.push(sketch("span", "in-ids", inIds));
    return sketch("div", `told-${heading.toLowerCase()}${width}`, sketch("dt", "", heading), told);
  });
}

// Lines of code. Those at work in a step are marked, and say what they find.
function sketchSource({ lines, atWork }, step) {
  return lines.map((line, number) => {
    const [mark = "", remark] = atWork[step]?.[number] ?? [];
    return sketch("p", mark, line, ...(remark ? [sketch("b", "", remark)] : []));
  });
}

const LIST_ROW_EM = 1.75;

// Newest first. Older rows are made on scrolling, so a step costs the same however long the list.
class MergeList {
  constructor(element) {
    this.element = element;
    addRovingFocus(element, "button", UP_AND_DOWN);
    element.addEventListener("scroll", () => {
      this.isScrolled = element.scrollTop > 0;
      const isNearEnd = element.scrollTop + 2 * element.clientHeight > element.scrollHeight;
      if (this.isScrolled && isNearEnd) this.show(element.children.length + this.screenful);
    });
  }

  open(rows, cards) {
    const { element } = this;
    const screenful = 2 + Math.ceil(element.clientHeight / LIST_ROW_EM / parseFloat(getComputedStyle(element).fontSize));
    Object.assign(this, { rows, cards, screenful });
  }

  draw(step) {
    const hadFocus = this.element.matches(":focus-within");
    this.newest = step;
    this.show(this.screenful);
    if (this.isScrolled) this.element.scrollTop = 0;
    if (hadFocus) this.element.firstChild?.focus();
  }

  // The first row that is not at hand leads on to the earlier ones.
  show(length) {
    const { newest, rows, cards } = this;
    const buttons = [];
    for (let step = newest; step > Math.max(newest - length, 0) && (step === newest || rows[step + 1]); step--) {
      const rule = (rows[step] ?? ["and earlier…"]).map((part) => (typeof part === "number" ? sketchLook(cards[part][0]) : part));
      const button = sketch("button", "", sketch("span", "number", withCommas(step)), ...rule);
      buttons.push(Object.assign(button, { key: step, attributes: { "data-step": step, tabindex: step === newest ? 0 : -1 } }));
    }
    redraw(this.element, buttons);
  }
}
