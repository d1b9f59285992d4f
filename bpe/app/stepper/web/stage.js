// The panel that shows the corpus: as the places of the pair, as running text or as distinct words.

const CHIP_SIZES = ["giant", "huge", "large", "medium", "small"];
const MOST_THAT_MAY_FIT = 400; // symbols
const ANIMATED_CHIPS = 12;
const ANIMATION_MS = 380;

class Stage {
  constructor(find) {
    this.find = find;
    this.scroller = find(".scroller");
  }

  // A text that fits the panel whole is shown whole. Of any other, the places are.
  open(outline, cards, chosenView) {
    Object.assign(this, { outline, cards });
    const { whole } = outline;
    if (chosenView) this.view = chosenView;
    else this.view = whole && this.openSheet(whole) ? whole : "places";
    if (chosenView && chosenView !== "places") this.openSheet(chosenView);
    if (this.view === "places") this.closeSheet();
  }

  // In the largest chips that fit. Returns whether any do.
  openSheet(name) {
    const { scroller, cards, outline } = this;
    const sheet = outline.sheets[name];
    this.find(".views").className = "views whole";
    this.find(".text .note").textContent = "";
    this.sheet = new SheetView(sheet, `${name} small`);
    scroller.replaceChildren(this.sheet.element);
    if (sheet.symbols.length > MOST_THAT_MAY_FIT) return false;
    this.sheet.draw({ cards, step: outline.widestStep, show: outline.cutsCharacters ? "text" : "plain" });
    return CHIP_SIZES.some((size) => {
      this.sheet.element.className = `sheet ${name} short ${size}`;
      return scroller.scrollHeight <= scroller.clientHeight;
    });
  }

  closeSheet() {
    this.sheet = null;
    this.scroller.replaceChildren();
  }

  // `next` and `made` are tallies; `sought` is marked. Returns the chips that the step just made.
  draw({ step, sought, isNext, next, made, isHidden, isWaiting, show }) {
    const { find, cards, outline, view } = this;
    const { labels } = outline;
    const isPlaces = view === "places";
    // The places would give a hidden answer away, so the commonest words stand in for them.
    if (isPlaces && isHidden && !this.sheet) this.openSheet("words");
    if (isPlaces && !isHidden && this.sheet) this.closeSheet();
    find(".views").className = `views ${isPlaces ? (isHidden ? "asking" : "places") : "whole"}`;
    find(".views").ariaBusy = isPlaces && isWaiting;
    find(".legend").hidden = isPlaces;
    const isOther = sought.length > 0 && !isNext;
    const label = isNext ? labels.next : labels.other;
    find(".panel.text").classList.toggle("other-pair", isOther);
    setText(find(".legend .pointed"), isOther ? labels.other : labels.next);

    let justMade = this.sheet?.draw({ cards, step, sought, isNext, show }) ?? [];
    const note = isPlaces ? "" : this.sheet.sheet.note;
    const elsewhere = sought.length && !this.sheet?.marked.length ? `: see “${labels.places}”` : "";
    setText(find(".text .note"), note ? `${note} Counts are of the whole text${elsewhere}.` : "");
    if (isPlaces && isWaiting) {
      // The last places stay, faded, until the next arrive.
      for (const chip of find(".next").querySelectorAll("[data-next-pair]")) delete chip.dataset.nextPair;
      find(".next").drawn = null;
      if (isHidden) this.drawColumn(".next", null, "");
    } else {
      const ending = step === outline.total ? labels.ended : "";
      this.drawColumn(".next", isPlaces && !isHidden && next, label, ending, { show, isNext });
      this.drawColumn(".made", isPlaces && made, labels.made, labels.notBegun, { show, isMade: true });
      if (isPlaces) justMade = [...find(".made").querySelectorAll(".new")];
    }
    return justMade;
  }

  drawColumn(selector, tally, label, ifEmpty = "", options = {}) {
    const column = this.find(selector);
    const drawn = [tally, label, ifEmpty, options.show];
    if (column.drawn?.every((each, at) => each === drawn[at])) return;
    column.drawn = drawn;
    if (!tally) return column.replaceChildren(make("p", "empty", ifEmpty));
    const hadFocus = column.matches(":focus-within");
    const subject = tally.sought.length ? [drawPair(tally.sought, this.cards)] : [];
    const heading = make("h2", "", make("span", "label", label), ...subject, make("span", "sum", tally.summary));
    const list = drawTally(tally, this.cards, options);
    column.replaceChildren(heading, tally.rows.length ? list : make("p", "empty", tally.ifEmpty ?? ""));
    const first = list.querySelector(".from .chip");
    if (first) first.tabIndex = 0;
    if (hadFocus) first?.focus();
  }

  // Lines out of view are not laid out, so a chip is asked for its place only if its line shows.
  inView(chips, most = Infinity) {
    if (this.view === "places") return chips;
    const frame = this.scroller.getBoundingClientRect();
    const shows = (element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return bottom > frame.top + 12 && top < frame.bottom - 12;
    };
    const found = [];
    for (const chip of chips) {
      if (found.length < most && shows(chip.closest(".line")) && shows(chip)) found.push(chip);
    }
    return found;
  }

  // Only when no occurrence is in view, so that the text holds still where it can.
  scrollToPair() {
    const marked = this.sheet?.marked ?? [];
    if (!marked.length || this.inView(marked, 1).length) return;
    const frame = this.scroller.getBoundingClientRect();
    this.scroller.scrollTop += marked[0].getBoundingClientRect().top - frame.top - frame.height / 3;
  }

  // Returns whether any of the chips is in view.
  animate(chips) {
    const inView = this.inView(chips, ANIMATED_CHIPS);
    const isWelcome = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const chip of isWelcome ? inView.slice(0, ANIMATED_CHIPS) : []) {
      chip.animate({ scale: ["1.45 1", "0.9 1.18", "1"] }, { duration: ANIMATION_MS, easing: "ease-out" });
    }
    return inView.length > 0;
  }
}
