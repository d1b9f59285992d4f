// What the scroller shows of a sheet.

const REST_MS = 500;
const EDGE = 12; // pixels of a chip that do not yet count as seeing it

class Sight {
  constructor(scroller) {
    this.scroller = scroller;
    scroller.addEventListener("scroll", () => this.follow());
  }

  // The browser keeps three screens of a long text drawn, and a step would change them all.
  // So the lines out of sight sleep until the user rests.
  narrow(sheet) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.widen(), REST_MS);
    if (this.lines) return;
    this.lines = [...sheet.children];
    this.follow();
  }

  widen() {
    for (const line of this.lines ?? []) line.classList.toggle("asleep", (line.isAsleep = false));
    this.lines = null;
  }

  // A line that wakes may prove shorter than it was, and bring the next into sight.
  follow(mayLull = true) {
    if (!this.lines) return;
    const shows = this.showing();
    const changing = this.lines.filter((line) => (line.isAsleep ? shows(line) : mayLull && !shows(line)));
    for (const line of changing) line.classList.toggle("asleep", (line.isAsleep = !line.isAsleep));
    if (changing.some((line) => !line.isAsleep)) this.follow(false);
  }

  showing(edge = 0) {
    const frame = this.scroller.getBoundingClientRect();
    return (element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return bottom > frame.top + edge && top < frame.bottom - edge;
    };
  }

  // Lines out of sight are not laid out, so a chip is asked for its place only if its line shows.
  among(chips, most) {
    const shows = this.showing(EDGE);
    const found = [];
    for (const chip of chips) {
      const line = chip.closest(".line");
      if (!line.isAsleep && shows(line) && shows(chip) && found.push(chip) === most) break;
    }
    return found;
  }

  // Only when none is in sight, so that the text holds still where it can.
  scrollTo(chips) {
    if (!chips.length || this.among(chips, 1).length) return;
    const frame = this.scroller.getBoundingClientRect();
    this.scroller.scrollTop += chips[0].getBoundingClientRect().top - frame.top - frame.height / 3;
    this.follow();
  }
}
