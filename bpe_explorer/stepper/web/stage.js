// The picture: one sentence with the places of the pair under it, the running text, or the distinct words.

const CHIP_SIZES = [3.8, 3.3, 2.9, 2.5, 2.2, 2, 1.8, 1.6, 1.45, 1.3, 1.2, 1.1, 1]; // em
const LARGEST_IN_A_SENTENCE = 2.5;
const MOST_THAT_MAY_FIT = 400; // symbols
const MOST_STRAY_CUTS = 8; // with more gaps inside characters, it is the script and not an emoji or two
const PLACES_IN_A_LIST = 4;
const EDGE = 8; // pixels of a chip that do not yet count as seeing it

class Stage {
  constructor(root, find) {
    Object.assign(this, { root, find, scroller: find(".scroller"), column: find(".column") });
    addRovingFocus(this.column, ".chip", UP_AND_DOWN);
  }

  // A text that fits the picture whole is shown whole. Of any other, one sentence is.
  open(outline, cards, watched, chosenView, step) {
    // The closing advice takes room from the picture, which must not answer with larger chips.
    const isClosing = outline === this.outline && watched === this.watched && this.root.matches(".at-end");
    Object.assign(this, { outline, cards, watched, largest: isClosing ? this.size : undefined });
    const fits = this.openView(chosenView ?? outline.whole ?? "places", step);
    if (!fits && !chosenView && this.view !== "places") this.openView("places", step);
  }

  // Returns whether the view fits without scrolling at `step`.
  openView(view, step) {
    const { scroller, cards, outline } = this;
    const isPlaces = (this.view = view) === "places";
    const { sheet, signs } = isPlaces ? this.watched : { sheet: outline.sheets[view], signs: outline.signs };
    this.root.classList.toggle("by-places", isPlaces);
    this.column.classList.toggle("in-bytes", Object.keys(sheet.cuts).length > MOST_STRAY_CUTS);
    this.find(".signs").textContent = sheet.note ? `${sheet.note} Counts are of the whole text. ${signs}` : signs;
    this.sheet = new SheetView(sheet, view === "words" ? view : "text");
    const { element } = this.sheet;
    element.toggleAttribute("data-watched", isPlaces || view === outline.whole);
    scroller.replaceChildren(element);
    this.fitted = null;
    if (!isPlaces && sheet.symbols.length > MOST_THAT_MAY_FIT) return false;
    element.classList.add("short");
    for (const each of [0, step]) this.sheet.draw({ cards, step: each });
    return this.fit(this.largest);
  }

  // Takes the largest chips in which the sheet fits as it is now. Returns whether any do.
  fit(largest = Infinity) {
    const { scroller, sheet: { element, tokens } } = this;
    const sizes = CHIP_SIZES.filter((size) => size <= largest && (this.view !== "places" || size <= LARGEST_IN_A_SENTENCE));
    const words = [...element.querySelectorAll(".brief")].filter((word) => word.firstChild);
    element.style.minHeight = "";
    const fits = sizes.some((size) => {
      this.size = size;
      element.style.fontSize = `${size}em`;
      const isUnbroken = () => size < 1.5 || words.every((word) => word.offsetHeight < 2 * word.firstChild.offsetHeight);
      return scroller.scrollHeight <= scroller.clientHeight && isUnbroken();
    });
    // The first line stays where it is while the text gets shorter.
    element.style.minHeight = `${element.offsetHeight}px`;
    this.fitted = tokens;
    return fits;
  }

  // Chips keep their size, so that the text is seen to shorten. But a script with several bytes
  // a character starts too small to read well, and grows into the room that merges free.
  keepFitting(drawSheet) {
    const { sheet, fitted } = this;
    if (!fitted || sheet.tokens === fitted) return;
    if (this.view === "places" && this.column.matches(".in-bytes")) return this.fit();
    if (sheet.tokens < fitted) return;
    sheet.draw({ cards: this.cards, step: this.outline.widestStep });
    this.fit();
    drawSheet();
  }

  // `sought` is marked, and `table` has the places to list: of `sought`, or else of what was `made`.
  draw({ step, sought, isNext, isJoining, table, made, isWaiting, pen, toggle }) {
    const { find, cards, column, outline } = this;
    const isPlaces = this.view === "places";
    find(".views").ariaBusy = isPlaces && isWaiting;
    this.scroller.classList.toggle("other-pair", !isNext);
    const drawSheet = () => (this.justMade = this.sheet.draw({ cards, step, sought, isNext, isJoining, show: pen.show }));
    drawSheet();
    if (!this.root.dataset.beat) this.keepFitting(drawSheet);
    if (!isPlaces) return redraw(column, []);
    if (isWaiting) return; // the last places stay, faded
    const hadFocus = column.matches(":focus-within");
    const isMade = table === made;
    const listsNext = isNext && !isMade && `${table?.sought}` === `${sought}`;
    column.classList.toggle("other-pair", !listsNext);
    const label = outline.labels[isMade ? "made" : listsNext ? "next" : "other"];
    const marks = { isMade, newest: isJoining ? undefined : pen.newest, nextPair: listsNext && !isJoining ? sought.join(" ") : undefined };
    redraw(column, table ? sketchPlaces(table, pen, label, marks, toggle) : [sketch("p", "empty", outline.labels.question)]);
    if (hadFocus && !column.matches(":focus-within")) column.querySelector("[tabindex='0']")?.focus();
  }

  // Returns the first of these chips that the scroller shows. Lines out of sight are not laid
  // out, so a chip is asked for its place only if its line shows.
  firstInSight(chips) {
    const frame = this.scroller.getBoundingClientRect();
    const shows = (element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return bottom > frame.top + EDGE && top < frame.bottom - EDGE;
    };
    return chips.find((chip) => shows(chip.closest(".line")) && shows(chip));
  }

  get newChip() {
    return this.firstInSight(this.justMade) ?? this.column.querySelector(".new");
  }

  // Scrolls only when no pair is in sight, so that the text holds still where it can.
  scrollToPair() {
    const chips = this.sheet.marked;
    if (!chips.length || this.firstInSight(chips)) return;
    const frame = this.scroller.getBoundingClientRect();
    this.scroller.scrollTop += chips[0].getBoundingClientRect().top - frame.top - frame.height / 3;
  }
}

// A heading, and the words that hold a pair or a token. `toggle` names a button for the other table.
function sketchPlaces(table, pen, label, marks, toggle) {
  const subject = table.name ? [sketchPair(table.name, pen)] : [];
  const button = toggle ? [{ ...sketch("button", "link", toggle), attributes: { "data-do": "lookBack" } }] : [];
  const heading = sketch("h2", "", sketch("span", "label", label), ...subject, sketch("span", "sum", table.summary), ...button);
  if (!table.rows.length) return [heading, sketch("p", "empty", table.ifEmpty ?? "")];
  const [first, second] = [table.rows.slice(0, PLACES_IN_A_LIST), table.rows.slice(PLACES_IN_A_LIST)];
  const lists = second.length ? [{ ...table, rows: first, rest: null }, { ...table, rows: second }] : [table];
  return [heading, ...lists.map((list) => sketchEvidence(list, pen.cards, pen.show, marks))];
}
