// The picture: one sentence with the places of the pair under it, the running text, or the distinct words.

const CHIP_SIZES = [3.8, 3.3, 2.9, 2.5, 2.2, 2, 1.8, 1.6, 1.45, 1.3, 1.2, 1.1, 1, 0.9, 0.8]; // em
const LARGEST_IN_A_SENTENCE = 2.5;
const LEAST_FOR_A_WHOLE_TEXT = 1;
const MOST_THAT_MAY_FIT = 400; // symbols, as in ../outline.py
const MOST_STRAY_CUTS = 8; // with more gaps inside characters, it is the script and not an emoji or two
const PASSED_AT_ONCE = 60;
const EDGE = 8; // pixels of a chip that do not yet count as seeing it

// How many rows of places chips of this size must leave room for. A phone has few to spare.
function placesBeside(size) {
  const rows = [1.1, 1, 0.9, 0.8].filter((least) => size > least).length;
  return Math.min(rows, matchMedia("(max-width: 860px)").matches ? 2 : rows);
}

class Stage {
  constructor(root, find) {
    Object.assign(this, { root, find, scroller: find(".scroller"), column: find(".column") });
    addRovingFocus(this.column, ".chip", UP_AND_DOWN);
  }

  // A text that fits the picture whole is shown whole. Of any other, one sentence is.
  open({ outline, cards, excerpts, chosenView, show }) {
    Object.assign(this, { outline, cards, excerpts, chosenView, show });
    const view = excerpts[chosenView] ? chosenView : outline.view;
    const focused = this.scroller.querySelector(":focus");
    this.openView(view);
    if (view !== chosenView && view !== "places" && this.size < LEAST_FOR_A_WHOLE_TEXT) this.openView("places");
    focused?.focus({ preventScroll: true });
  }

  openView(view) {
    const isPlaces = (this.view = view) === "places";
    const { layout, signs } = this.excerpts[view];
    this.root.classList.toggle("by-places", isPlaces);
    this.column.classList.toggle("in-bytes", Object.keys(layout.cuts).length > MOST_STRAY_CUTS);
    this.find(".signs").textContent = layout.note ? `${layout.note} Counts are of the whole text. ${signs}` : signs;
    this.layout = this.excerpts[view].laidOut ??= new LayoutView(layout, view === "words" ? view : "text"); // once, so a reader keeps their place
    const { element } = this.layout;
    element.toggleAttribute("data-watched", isPlaces || view === this.outline.view);
    if (!element.parentNode) this.scroller.replaceChildren(element);
    this.scrolls = !isPlaces && layout.symbols.length > MOST_THAT_MAY_FIT;
    element.classList.toggle("short", !this.scrolls);
    if (this.scrolls) return;
    // The end of a run leaves the picture less room, but its text is shorter too.
    const { widestStep, total } = this.outline;
    for (const step of [0, this.root.matches(".at-end") ? total : widestStep]) this.layout.draw({ cards: this.cards, step, show: this.show });
    this.fit();
  }

  // Takes the largest chips in which the layout fits as it is now, and gives the places what is left.
  fit(largest = Infinity) {
    const { column, layout: { element, tokens } } = this;
    const isPlaces = this.view === "places";
    const sizes = CHIP_SIZES.filter((size) => size <= largest && (!isPlaces || size <= LARGEST_IN_A_SENTENCE));
    const words = [...element.querySelectorAll(".brief")].filter((word) => word.firstChild);
    element.style.minHeight = "";
    this.shorten(false);
    const fitsWith = (rows) => {
      column.style.setProperty("--rows", (this.rows = rows));
      column.hidden = !rows;
      return !this.overflows;
    };
    const fits = sizes.some((size) => {
      element.style.fontSize = `${(this.size = size)}em`;
      const isUnbroken = () => size < 1.5 || words.every((word) => word.offsetHeight < 2 * word.firstChild.offsetHeight);
      return fitsWith(placesBeside(size)) && isUnbroken();
    });
    if (fits) [4, 3, 2, 1, 0].some(fitsWith);
    else if (isPlaces || this.view !== this.chosenView) this.shorten(true);
    // The first line stays where it is while the text gets shorter.
    element.style.minHeight = `${element.offsetHeight}px`;
    this.fitted = { tokens, height: this.find(".views").clientHeight };
  }

  get overflows() {
    return this.scroller.scrollHeight > this.scroller.clientHeight;
  }

  // Leaves out the last chips of a text for which even the smallest are too large.
  shorten(isOn) {
    const { element } = this.layout;
    const chips = [...element.querySelectorAll(".chip")];
    element.classList.toggle("shortened", isOn);
    for (const chip of chips) chip.hidden = false;
    if (!isOn) return;
    const bottom = this.scroller.getBoundingClientRect().bottom - EDGE;
    for (const chip of chips.filter((each) => each.getBoundingClientRect().bottom > bottom)) chip.hidden = true;
  }

  // Chips keep their size, so that the text is seen to shorten. But a script with several bytes
  // a character starts too small to read well, and grows into the room that merges free.
  keepFitting() {
    const { layout, fitted, column } = this;
    const grows = (this.view === "places" && column.matches(".in-bytes")) || layout.element.matches(".shortened");
    if (grows && layout.tokens !== fitted.tokens) this.fit();
    else if (this.overflows) this.fit(this.size);
  }

  // `sought` is marked, and `table` has the places to list: of `sought`, or else of what was `made`.
  // In their stead, fast Play lists what the steps that it has `passed` made.
  draw({ step, sought, isNext, isJoining, table, made, isWaiting, passed, notation, toggle }) {
    // Only the end of a run may take room from the picture without another choice of size and view.
    if (!this.scrolls && !this.root.matches(".at-end") && this.fitted.height !== this.find(".views").clientHeight) this.open(this);
    const { cards, column, outline, layout } = this;
    this.scroller.classList.toggle("other-pair", !isNext);
    this.justMade = layout.draw({ cards, step, sought, isNext, isJoining, show: notation.show });
    if (!this.scrolls && !isJoining) this.keepFitting();
    if (this.view !== "places") return redraw(column, []);
    redraw(this.find(".watched-tokens"), [...sketchTally(step && String(layout.tokensAtStart), String(layout.tokens)), layout.tokens === 1 ? " token" : " tokens"]);
    if (passed) return redraw(column, sketchPassed(passed, notation, outline.labels.passed));
    if (isWaiting) return; // the last places stay, faded
    const hadFocus = column.matches(":focus-within");
    const isMade = table === made;
    const listsNext = isNext && !isMade && `${table?.sought}` === `${sought}`;
    column.classList.toggle("other-pair", !listsNext);
    const label = outline.labels[isMade ? "made" : listsNext ? "next" : "other"];
    const marks = { isMade, newest: isJoining ? undefined : notation.newest, nextPair: listsNext && !isJoining ? sought.join(" ") : undefined };
    redraw(column, table ? sketchPlaces(table, this.rows, notation, label, marks, toggle) : [sketch("p", "empty", outline.labels.question)]);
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
    const chips = this.layout.marked;
    if (!chips.length || this.firstInSight(chips)) return;
    const frame = this.scroller.getBoundingClientRect();
    this.scroller.scrollTop += chips[0].getBoundingClientRect().top - frame.top - frame.height / 3;
  }
}

// A heading, and two lists of the words that hold a pair or a token. `toggle` names a button for the other table.
function sketchPlaces(table, length, notation, label, marks, toggle) {
  const subject = table.name ? [sketchPair(table.name, notation)] : [];
  const button = toggle ? [{ ...sketch("button", "link", toggle), attributes: { "data-do": "lookBack" } }] : [];
  const heading = sketch("h2", "", sketch("span", "label", label), ...subject, sketch("span", "sum", table.summary ?? ""), ...button);
  if (!table.rows.length) return [heading, sketch("p", "empty", table.ifEmpty ?? "")];
  const lists = [0, length].map((first) => ({ ...table, rows: table.rows.slice(first, first + length), rest: null })).filter(({ rows }) => rows.length);
  // The rest completes a sum, and so needs all the places and a row of its own.
  if (lists.at(-1)?.rows.length < length) lists.at(-1).rest = table.rest;
  return [heading, ...lists.map((list) => sketchEvidence(list, notation.cards, notation.show, marks))];
}

// The newest first, so that it is the older ones that leave the picture.
function sketchPassed(passed, notation, label) {
  const made = passed.slice(-PASSED_AT_ONCE).reverse().map(([, line]) => sketch("span", "", ...sketchSlimLine(line, notation)));
  return [sketch("h2", "", label), sketch("p", "passed", ...made)];
}
