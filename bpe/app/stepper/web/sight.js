// What the scroller shows of a sheet.

const REST_MS = 500;
const EDGE = 12; // pixels of a chip that do not yet count as seeing it

class Sight {
  constructor(scroller) {
    this.scroller = scroller;
    scroller.addEventListener("scroll", () => this.follow());
  }

  // The browser keeps far more of a long sheet drawn than is in sight, and a step would change it
  // all. So those lines sleep until the user rests.
  narrow(sheet) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.widen(), REST_MS);
    if (this.lines) return;
    // Distinct words flow on from each other, so those above decide where the others are.
    Object.assign(this, { lines: [...sheet.children], needsAbove: sheet.matches(".words") });
    this.follow();
  }

  widen() {
    for (const line of this.lines ?? []) line.classList.toggle("asleep", (line.isAsleep = false));
    this.lines = null;
  }

  // A line that wakes may prove shorter than it was, and bring the next into sight.
  follow(mayLull = true) {
    if (!this.lines) return;
    const frame = this.scroller.getBoundingClientRect();
    const first = this.needsAbove ? 0 : this.firstLine(({ bottom }) => bottom > frame.top);
    const end = this.firstLine(({ top }) => top > frame.bottom);
    const changing = this.lines.filter((line, at) => (first <= at && at < end ? line.isAsleep : mayLull && !line.isAsleep));
    for (const line of changing) line.classList.toggle("asleep", (line.isAsleep = !line.isAsleep));
    if (changing.some((line) => !line.isAsleep)) this.follow(false);
  }

  firstLine(isFarEnough) {
    let [low, high] = [0, this.lines.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (isFarEnough(this.lines[middle].getBoundingClientRect())) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  // Lines out of sight are not laid out, so a chip is asked for its place only if its line shows.
  among(chips, most) {
    const frame = this.scroller.getBoundingClientRect();
    const shows = (element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return bottom > frame.top + EDGE && top < frame.bottom - EDGE;
    };
    const found = [];
    for (const chip of chips) {
      const line = chip.closest(".line");
      if (!line.isAsleep && shows(line) && shows(chip) && found.push(chip) === most) break;
    }
    return found;
  }

  // Only when none is in sight, so that the text holds still where it can.
  // The lines that wake on the way can move it once more.
  scrollTo(chips) {
    for (let tries = 0; tries < 3 && chips.length && !this.among(chips, 1).length; tries++) {
      const frame = this.scroller.getBoundingClientRect();
      this.scroller.scrollTop += chips[0].getBoundingClientRect().top - frame.top - frame.height / 3;
      this.follow();
    }
  }
}
