// The panel that shows the corpus: as the places of the pair, as running text or as distinct words.

const CHIP_SIZES = ["enormous", "giant", "huge", "large", "medium", "small"];
const MOST_THAT_MAY_FIT = 400; // symbols
const ANIMATED_CHIPS = 12;
const ANIMATION_MS = 380;
const EDGE = 12; // pixels of a chip that do not yet count as seeing it

class Stage {
  constructor(find) {
    this.find = find;
    this.scroller = find(".scroller");
    this.made = find(".made");
    this.next = find(".next");
    for (const column of [this.made, this.next]) addRovingFocus(column, ".chip", UP_AND_DOWN);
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
    this.find(".panel-head").hidden = false;
    this.find(".text .note").textContent = outline.signs;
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

  // `next` and `made` are tables, and `sought` is marked.
  // Returns the chips that the step just made.
  draw({ step, sought, isNext, next, made, isHidden, isWaiting, show }) {
    const { find, cards, outline, view } = this;
    const { labels } = outline;
    const isPlaces = view === "places";
    // The places would give a hidden answer away, so the commonest words stand in for them.
    if (isPlaces && isHidden && !this.sheet) this.openSheet("words");
    if (isPlaces && !isHidden && this.sheet) this.closeSheet();
    find(".views").className = `views ${isPlaces ? (isHidden ? "asking" : "places") : "whole"}`;
    find(".views").ariaBusy = isPlaces && isWaiting;
    find(".panel-head").hidden = isPlaces;
    const isOther = sought.length > 0 && !isNext;
    const label = isNext ? labels.next : labels.other;
    find(".panel.text").classList.toggle("other-pair", isOther);
    setText(find(".legend .pointed"), isOther ? labels.other : labels.next);

    let justMade = this.sheet?.draw({ cards, step, sought, isNext, show }) ?? [];
    const note = isPlaces ? "" : this.sheet.sheet.note;
    const elsewhere = sought.length && !this.sheet?.marked.length ? `: see “${labels.places}”` : "";
    setText(find(".text .note"), note ? `${note} Counts are of the whole text${elsewhere}. ${outline.signs}` : outline.signs);
    const content = (table, label, ifEmpty = "") => ({ table: isPlaces ? table : undefined, cards, label, ifEmpty, show });
    for (const chip of this.nextPairs ?? []) chip.removeAttribute("data-next-pair");
    if (isHidden) drawColumn(this.next, content());
    // While waiting, the last places stay, faded.
    if (!isWaiting || !isPlaces) {
      if (!isHidden) drawColumn(this.next, content(next, label, step === outline.total ? labels.ended : ""));
      drawColumn(this.made, content(made, labels.made, labels.notBegun));
      this.nextPairs = isNext ? this.next.querySelectorAll(".pair-left, .pointed") : [];
      for (const chip of this.nextPairs) chip.setAttribute("data-next-pair", sought.join(" "));
      if (isPlaces) justMade = [...this.made.querySelectorAll(".new")];
    }
    return justMade;
  }

  // Returns up to `most` of the chips that the scroller shows. Lines out of sight are not laid
  // out, so a chip is asked for its place only if its line shows.
  inSight(chips, most) {
    const frame = this.scroller.getBoundingClientRect();
    const shows = (element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return bottom > frame.top + EDGE && top < frame.bottom - EDGE;
    };
    const found = [];
    for (const chip of chips) {
      if (shows(chip.closest(".line")) && shows(chip) && found.push(chip) === most) break;
    }
    return found;
  }

  // Scrolls only when no pair is in sight, so that the text holds still where it can.
  scrollToPair() {
    const chips = this.sheet?.marked ?? [];
    if (!chips.length || this.inSight(chips, 1).length) return;
    const frame = this.scroller.getBoundingClientRect();
    this.scroller.scrollTop += chips[0].getBoundingClientRect().top - frame.top - frame.height / 3;
  }

  // Returns whether any of the chips is in sight.
  animate(chips) {
    const inSight = this.view === "places" ? chips.slice(0, ANIMATED_CHIPS) : this.inSight(chips, ANIMATED_CHIPS);
    const isWelcome = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const chip of isWelcome ? inSight : []) {
      chip.pop ??= chip.animate({ scale: ["1.45 1", "0.9 1.18", "1"] }, { duration: ANIMATION_MS, easing: "ease-out" });
      chip.pop.currentTime = 0;
    }
    return inSight.length > 0;
  }
}

// Draws a heading, and the words that hold a pair or a token.
function drawColumn(column, { table, cards, label, ifEmpty, show }) {
  const hadFocus = column.matches(":focus-within");
  if (table) {
    const subject = table.sought.length ? [sketchPair(table.sought, cards)] : [];
    const heading = sketch("h2", "", sketch("span", "label", label), ...subject, sketch("span", "sum", table.summary));
    const list = table.rows.length && sketchEvidence(table, cards, show, column.matches(".made"));
    redraw(column, [heading, list || sketch("p", "empty", table.ifEmpty ?? "")]);
  } else {
    redraw(column, [sketch("p", "empty", ifEmpty)]);
  }
  if (hadFocus && !column.matches(":focus-within")) column.querySelector("[tabindex='0']")?.focus();
}
