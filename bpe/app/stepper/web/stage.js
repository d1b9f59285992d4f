// The panel that shows the corpus: as the places of the pair, as running text or as distinct words.

const CHIP_SIZES = ["giant", "huge", "large", "medium", "small"];
const MOST_THAT_MAY_FIT = 400; // symbols
const ANIMATED_CHIPS = 12;
const ANIMATION_MS = 380;

class Stage {
  constructor(find) {
    this.find = find;
    this.scroller = find(".scroller");
    this.sight = new Sight(this.scroller);
  }

  // A text that fits the panel whole is shown whole. Of any other, the places are.
  open(outline, cards, chosenView) {
    Object.assign(this, { outline, cards });
    this.sight.widen();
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
      const { tally, label, ifEmpty, options } = find(".next").drawn ?? {};
      this.drawColumn(".next", !isHidden && tally, label, ifEmpty, { ...options, isNext: false });
    } else {
      const ending = step === outline.total ? labels.ended : "";
      this.drawColumn(".next", isPlaces && !isHidden && next, label, ending, { show, isNext });
      this.drawColumn(".made", isPlaces && made, labels.made, labels.notBegun, { show, isMade: true });
      if (isPlaces) justMade = [...find(".made").querySelectorAll(".new")];
    }
    this.sight.follow();
    return justMade;
  }

  drawColumn(selector, tally, label, ifEmpty = "", options = {}) {
    const column = this.find(selector);
    column.drawn = { tally, label, ifEmpty, options };
    if (!tally) return redraw(column, [sketch("p", "empty", ifEmpty)]);
    const hadFocus = column.matches(":focus-within");
    const subject = tally.sought.length ? [sketchPair(tally.sought, this.cards)] : [];
    const heading = sketch("h2", "", sketch("span", "label", label), ...subject, sketch("span", "sum", tally.summary));
    redraw(column, [heading, tally.rows.length ? sketchTally(tally, this.cards, options) : sketch("p", "empty", tally.ifEmpty ?? "")]);
    if (hadFocus && !column.matches(":focus-within")) column.querySelector("[tabindex='0']")?.focus();
  }

  // Comes before a step changes the chips, while their places cost nothing to ask for.
  beginStep() {
    if (this.sheet?.element.matches(".text:not(.short)")) this.sight.narrow(this.sheet.element);
  }

  scrollToPair() {
    this.sight.scrollTo(this.sheet?.marked ?? []);
  }

  // Returns whether any of the chips is in sight.
  animate(chips) {
    const inSight = this.view === "places" ? chips.slice(0, ANIMATED_CHIPS) : this.sight.among(chips, ANIMATED_CHIPS);
    const isWelcome = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const chip of isWelcome ? inSight : []) {
      chip.pop ??= chip.animate({ scale: ["1.45 1", "0.9 1.18", "1"] }, { duration: ANIMATION_MS, easing: "ease-out" });
      chip.pop.currentTime = 0;
    }
    return inSight.length > 0;
  }
}
