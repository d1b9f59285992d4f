// Play. Unless the user chose a speed, a long run shows its first merges in full, and then speeds up.

const PACE_MS = 1600;
const SHORT_RUN = 18; // steps, which take under half a minute at that pace
const SLOW_STEPS = 3;
const TOUR_MS = 14_000; // for all the stops of a run
const SPEEDING_UP = 0.6; // each wait is this share of the one before, until it is short enough
const SHORTEST_LOOK_MS = 400; // a step that stays for less is only passed, and needs no block

class Player {
  constructor(stepper) {
    this.stepper = stepper;
  }

  get isPlaying() {
    return Boolean(this.timer);
  }

  // The steps that are still to be shown, if Play is to speed up and the server has named them.
  get stops() {
    const { step, switches, hidesAnswer, visit } = this.stepper;
    if (switches.speed || hidesAnswer || !this.isLong) return [];
    if (!visit.tour) visit.request({ tour: true });
    return visit.tour?.filter((stop) => stop > step) ?? [];
  }

  start() {
    const { stepper } = this;
    const { lowest, highest } = stepper.outline;
    if (stepper.step === highest) stepper.goTo(lowest);
    Object.assign(this, { played: 0, isLong: highest - stepper.step > SHORT_RUN, wait: Number(stepper.switches.speed) || PACE_MS });
    this.timer = setTimeout(() => this.tick(), this.wait / 2);
    this.draw();
  }

  tick() {
    const { stepper, stops } = this;
    const { visit, outline, switches } = stepper;
    if (!stepper.root.isConnected) return;
    const isFast = ++this.played > SLOW_STEPS && stops.length > 0;
    this.wait = isFast ? Math.max(this.wait * SPEEDING_UP, TOUR_MS / visit.tour.length) : Number(switches.speed) || PACE_MS;
    this.isPassing = isFast && this.wait < SHORTEST_LOOK_MS;
    if (this.isPassing) stepper.goTo(stops[0]);
    // On a slow line, Play waits where there is something to see.
    else if (visit.frames.has(Math.min(stepper.step + 1, outline.highest))) stepper.advance(this.wait >= JOIN_MS + HOLD_MS);
    else visit.moved(stepper.step);
    if (stepper.step < outline.highest) this.timer = setTimeout(() => this.tick(), this.wait);
    else this.pause();
  }

  pause() {
    const { stepper, isPassing } = this;
    clearTimeout(this.timer);
    Object.assign(this, { timer: null, isPassing: false });
    this.draw();
    if (!isPassing) return;
    stepper.draw();
    stepper.visit.moved(stepper.step);
  }

  draw() {
    const { find } = this.stepper;
    redraw(find(".play"), [this.isPlaying ? "Pause" : "Play"]);
    for (const told of ["[data-reason]", ".status"]) find(told).ariaLive = this.isPlaying ? "off" : "polite";
  }
}
