// The panel that shows the corpus: as the places of the pair, as running text or as distinct words.

const CHIP_SIZES = ["giant", "huge", "large", "medium", "small"];
const MOST_THAT_MAY_FIT = 400; // symbols
const ANIMATED_CHIPS = 12;
const ANIMATION_MS = 380;
const PREPARE_MS = 25; // by then a step is painted

class Stage {
  constructor(find) {
    this.find = find;
    this.scroller = find(".scroller");
    this.made = new Column(find(".past"), "made");
    this.next = new Column(find(".future"), "next");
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

  // `next` and `made` are tallies, `sought` is marked, and `coming` is the frame likely to follow.
  // Returns the chips that the step just made.
  draw({ step, sought, isNext, next, made, coming, isHidden, isWaiting, show }) {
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
    const content = (tally, label, ifEmpty = "") => ({ tally: isPlaces ? tally : undefined, cards, label, ifEmpty, show });
    for (const chip of this.nextPairs ?? []) chip.removeAttribute("data-next-pair");
    if (isHidden) this.next.draw(content());
    // While waiting, the last places stay, faded.
    if (!isWaiting || !isPlaces) {
      if (!isHidden) this.next.draw(content(next, label, step === outline.total ? labels.ended : ""));
      this.made.draw(content(made, labels.made, labels.notBegun));
      this.nextPairs = isNext ? this.next.front.querySelectorAll(".pair-left, .pointed") : [];
      for (const chip of this.nextPairs) chip.setAttribute("data-next-pair", sought.join(" "));
      if (isPlaces) justMade = [...this.made.front.querySelectorAll(".new")];
    }
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      const { tallies = [], bars = [], lead = 0, made } = coming ?? {};
      this.next.prepare(content(tallies[bars[lead]?.[0]], labels.next));
      this.made.prepare(content(tallies[made], labels.made, labels.notBegun));
    }, PREPARE_MS);
    this.sight.follow();
    return justMade;
  }

  // Comes before a step changes the chips, while their places cost nothing to ask for.
  beginStep() {
    if (this.sheet?.element.matches(":not(.short)")) this.sight.narrow(this.sheet.element);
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
