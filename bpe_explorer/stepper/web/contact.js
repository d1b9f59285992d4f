// What the stepper has from the server, and what it tells it. The browser's step is the true one:
// it goes into the address at once, and to the server only when the server needs it.

const PAUSE_MS = 250;
const AFTER_PAINT_MS = 30; // a report takes Streamlit most of a frame
const REFILL_MARGIN = 15; // half a block: see steps_around in ../trace.py
const KEPT_FRAMES = 3000;
const ADDRESS_WRITES = 40; // in 10 seconds, before they are spaced out: Safari refuses 100

function addressWithout(name) {
  const query = new URLSearchParams(location.search);
  query.delete(name);
  query.sort();
  return `${location.pathname}?${query}`;
}

// One visit to one run. `tell(name, value)` reaches the server; the offline copy has none.
class Contact {
  constructor(root, { visit, start, parameter, run, session, trace: { outline } }) {
    Object.assign(this, { root, visit, parameter, run, session, outline, cards: outline.cards, rows: [], frames: new Map() });
    Object.assign(this, { step: start, reported: start, writes: [] });
    // The step outlasts a rebuilt component, and a new session, which starts from an older address.
    const latest = (globalThis.bpeContacts ??= {});
    const before = latest[parameter];
    if (before?.visit === visit) Object.assign(this, { step: before.step, reported: before.reported });
    else if (before?.run === run && before.session !== session) this.step = before.step;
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
    Object.assign(this, { tell, isAsking: false, address: addressWithout(this.parameter) });
    if (!this.frames.has(this.step)) this.reported = null; // blocks for an earlier position came in
  }

  moved(step) {
    this.step = step;
    const ends = [Math.max(step - REFILL_MARGIN, this.lowest), Math.min(step + REFILL_MARGIN, this.highest)];
    const needsBlocks = ![step, ...ends].every((each) => this.frames.has(each));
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

  // A `wish` is a pair to take in the winner's place, a sentence to watch, or somewhere to go on to.
  report(wish) {
    const { visit, step } = this;
    if ((step === this.reported && !wish) || !this.root.isConnected) return;
    this.reported = step;
    this.tell?.("position", { visit, step, ...wish, time: Date.now() });
  }
}
