// What the stepper has from the server, and what it tells it. The browser's step is the true one:
// it goes into the address at once, and to the server only when the server needs it.

const PAUSE_MS = 250;
const AFTER_PAINT_MS = 30; // a report takes Streamlit most of a frame
const REFILL_MARGIN = 7; // steps, as in ../trace.py
const KEPT_FRAMES = 3000;
const ADDRESS_WRITES = 40; // in 10 seconds, before they are spaced out: Safari refuses 100

function addressWithout(name) {
  const query = new URLSearchParams(location.search);
  query.delete(name);
  query.sort();
  return `${location.pathname}?${query}`;
}

// One visit to one run.
class Visit {
  constructor(root, { visit: name, start, parameter, run, session, trace: { outline } }) {
    Object.assign(this, { root, name, parameter, run, session, outline, step: start, reported: start, writes: [] });
    Object.assign(this, { cards: {}, rows: {}, figures: {}, excerpts: {}, frames: new Map() });
    // The step outlasts a rebuilt component, and a new session, which starts from an older address.
    const latest = (globalThis.bpeVisits ??= {});
    const before = latest[parameter];
    if (before?.name === name) Object.assign(this, { step: before.step, reported: before.reported });
    else if (before?.run === run && before.session !== session) this.step = before.step;
    this.playsAtOnce = before?.playsNext && before.run !== run;
    latest[parameter] = this;
  }

  receive({ listing, blocks, excerpts, tour }) {
    if (this.frames.size > KEPT_FRAMES) this.frames.clear();
    for (const part of [listing, tour, ...blocks, ...Object.values(excerpts)]) {
      for (const name of ["cards", "rows", "figures"]) Object.assign(this[name], part?.[name]);
    }
    for (const { first, frames, tables } of blocks) {
      frames.forEach((frame, index) => this.frames.set(first + index, Object.assign(frame, { tables })));
    }
    for (const [view, excerpt] of Object.entries(excerpts)) if (excerpt.text !== this.excerpts[view]?.text) this.excerpts[view] = excerpt;
    if (tour) this.tour = Object.keys(tour.rows).map(Number);
    Object.assign(this, { isAsking: false, unanswered: {}, address: addressWithout(this.parameter) });
    if (!this.frames.has(this.step)) this.reported = null; // blocks for an earlier position came in
  }

  // A step that Play only passes needs no blocks.
  moved(step, isPassing) {
    this.step = step;
    const ends = [Math.max(step - REFILL_MARGIN, this.outline.lowest), Math.min(step + REFILL_MARGIN, this.outline.highest)];
    const needsBlocks = !isPassing && ![step, ...ends].every((each) => this.frames.has(each));
    this.writes = this.writes.filter((time) => time > Date.now() - 10_000);
    const isInAddress = this.writes.length < ADDRESS_WRITES && this.showInAddress();
    if (needsBlocks && !this.isAsking) {
      this.isAsking = true;
      setTimeout(() => this.report(), AFTER_PAINT_MS);
    } else if (needsBlocks || !isInAddress || globalThis.bpePage?.isSharing) {
      this.timer ??= setTimeout(() => {
        this.timer = null;
        if (!this.showInAddress() || this.isAsking || bpePage.isSharing) this.report();
      }, PAUSE_MS);
    }
  }

  // The next run's address comes before its steps do, and this run's step does not belong there.
  showInAddress() {
    const { parameter, step, address, root } = this;
    if (!parameter || !globalThis.bpePage || !root.isConnected || address !== addressWithout(parameter)) return false;
    this.writes.push(Date.now());
    bpePage.showInAddress(parameter, step, () => this.step === this.reported || this.showInAddress() || this.report());
    return true;
  }

  // Asks once for something to be shown. Streamlit may skip a report that another follows closely,
  // so each repeats the requests that have had no answer.
  request(changes) {
    const unanswered = { ...this.unanswered, ...changes };
    if (JSON.stringify(unanswered) === JSON.stringify(this.unanswered)) return;
    this.unanswered = unanswered;
    this.report({});
  }

  // An `action` is a pair to take in the winner's place, or a button that was pressed.
  report(action) {
    const { name, step } = this;
    if ((step === this.reported && !action) || !this.root.isConnected) return;
    this.reported = step;
    tell(this.root, "position", { visit: name, step, ...this.unanswered, ...action });
  }
}
