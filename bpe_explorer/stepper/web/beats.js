// One merge as it is watched: the pair joins, the new token is held and flies to the vocabulary,
// and only then does the next pair light up. The step itself has changed before any of this.

const JOIN_MS = 300; // as in beats.css
const HOLD_MS = 850;
const FLIGHT_MS = 500;

class Beats {
  // `draw` shows the stepper at the current beat.
  constructor(root, draw) {
    Object.assign(this, { root, draw, timers: [] });
  }

  // "joining", "joined", or nothing at rest.
  get current() {
    return this.root.dataset.beat;
  }

  start({ joins }) {
    const joined = joins ? JOIN_MS : 0;
    this.enter(joins ? "joining" : "joined");
    if (joins) this.timers.push(setTimeout(() => this.enter("joined"), joined));
    this.timers.push(setTimeout(() => (this.stop(), this.draw()), joined + HOLD_MS));
  }

  enter(beat) {
    this.root.dataset.beat = beat;
    this.draw();
  }

  stop() {
    this.timers.splice(0).forEach(clearTimeout);
    this.flight?.splice(0).forEach((animation) => animation.finish());
    delete this.root.dataset.beat;
  }

  // A copy of `chip` flies to `place`, which shows once it has arrived.
  fly(chip, place) {
    if (!chip || !place || this.flight?.length) return;
    const [frame, from, to] = [this.root, chip, place].map((each) => each.getBoundingClientRect());
    const copy = make("span", "chip new in-flight", ...chip.cloneNode(true).childNodes);
    const { fontSize } = getComputedStyle(chip);
    Object.assign(copy.style, { left: `${from.x - frame.x}px`, top: `${from.y - frame.y}px`, fontSize });
    copy.ariaHidden = true;
    this.root.append(copy);
    const arrived = `translate(${to.x - from.x}px, ${to.y - from.y}px) scale(${to.height / from.height})`;
    const timing = { delay: HOLD_MS - FLIGHT_MS, duration: FLIGHT_MS, easing: "ease-in-out" };
    this.flight = [
      copy.animate({ transform: ["none", arrived], opacity: [1, 1] }, timing),
      place.animate({ opacity: [0, 0] }, HOLD_MS),
    ];
    this.flight[0].onfinish = () => copy.remove();
  }
}
