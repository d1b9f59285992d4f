// What the stepper has from the server, and what it tells it.

const PAUSE_MS = 400;
const PLAYING_NOTE_MS = 2000; // so that a reload in mid-play loses little
const AFTER_PAINT_MS = 30; // a report takes Streamlit most of a frame
const REFILL_MARGIN = 15; // half a block: see steps_around in ../trace.py
const KEPT_FRAMES = 3000;

// One visit to one run. `tell(name, value)` reaches the server; the offline copy has none.
class Contact {
  constructor(root, { visit, start, parameter, trace: { outline } }) {
    Object.assign(this, { root, visit, parameter, outline, cards: outline.cards, rows: [], frames: new Map() });
    Object.assign(this, { step: start, reported: start, notedAt: 0 });
    // The step outlasts a rebuilt component, and a server that restarts at what it last heard.
    const latest = (globalThis.bpeContacts ??= {});
    const before = latest[parameter];
    const isSameRun = before?.outline.name === outline.name && before.outline.total === outline.total;
    if (before?.visit === visit || (isSameRun && before.reported === start)) {
      Object.assign(this, { step: before.step, reported: before.reported });
    }
    latest[parameter] = this;
  }

  receive({ listing, blocks }, tell) {
    if (this.frames.size > KEPT_FRAMES) this.frames.clear();
    Object.assign(this.cards, listing.cards, ...blocks.map((block) => block.cards));
    listing.rows.forEach((row, index) => (this.rows[listing.first + index] = row));
    for (const { first, frames, tables } of blocks) {
      frames.forEach((frame, index) => this.frames.set(first + index, Object.assign(frame, { tables })));
    }
    const steps = [...this.frames.keys()];
    [this.lowest, this.highest] = tell ? [0, this.outline.total] : [steps[0], steps.at(-1)];
    Object.assign(this, { tell, isAsking: false, address: globalThis.bpePage?.addressWithout(this.parameter) });
    if (!this.has(this.step)) this.reported = null; // blocks for an earlier position came in
  }

  has(step) {
    return this.frames.has(step);
  }

  // The server hears of a step when more blocks are due.
  moved(step, isPlaying) {
    this.step = step;
    const ends = [Math.max(step - REFILL_MARGIN, this.lowest), Math.min(step + REFILL_MARGIN, this.highest)];
    const isNearEdge = ![step, ...ends].every((each) => this.has(each));
    clearTimeout(this.timer);
    if (isNearEdge && !this.isAsking) {
      this.isAsking = true;
      setTimeout(() => this.report(), AFTER_PAINT_MS);
    } else if (isNearEdge) {
      this.timer = setTimeout(() => this.report(), this.has(step) ? PAUSE_MS : 80);
    } else if (!isPlaying) {
      this.timer = setTimeout(() => this.note(), PAUSE_MS);
    } else if (Date.now() - this.notedAt > PLAYING_NOTE_MS) {
      this.note();
    }
  }

  // For a reload. Where the address holds the step, the server is spared a rerun.
  note() {
    this.notedAt = Date.now();
    if (this.reported === null || !this.showInAddress()) this.report();
  }

  // The next run's address comes before its steps do, and this run's step does not belong there.
  showInAddress() {
    const { parameter, step, address, root } = this;
    if (!parameter || !address || !root.isConnected || address !== bpePage.addressWithout(parameter)) return false;
    bpePage.showInAddress(parameter, step, step === this.reported ? null : () => this.note());
    return true;
  }

  // With `pair`, the user takes it in the winner's place.
  report(pair) {
    const { visit, step } = this;
    if ((step === this.reported && !pair) || !this.root.isConnected) return;
    this.reported = step;
    this.showInAddress();
    this.tell?.("position", { visit, step, pair });
  }
}
