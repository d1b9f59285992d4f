// The box and its tokens, as ../playground.py describes them.
// Once the visitor has typed, the box is theirs: no reply ever writes to it.

const LONG_TEXT = 60; // tokens, from which they are drawn as running text
const SCALES = [2.4, 1.8, 1.35, 1];
const REST_MS = 450; // after the last key, before the rest of the page follows
const PATIENCE_MS = 10_000; // for an answer, before an edit is sent again

class Playground {
  constructor(root) {
    Object.assign(this, { root, waiting: [] });
    this.find = (selector) => root.querySelector(selector);
    this.box = this.find("textarea");
    this.box.disabled = false; // it is drawn before this script runs
    this.hideTooltip = addTooltip(root);
    this.copy = makeCopyButton("Copy ids", () => this.allIds());
    this.find(".result header").append(this.copy);

    this.box.addEventListener("input", () => this.edited());
    this.box.addEventListener("blur", () => {
      // The next click may leave the page, so the last keys cannot wait for their turn.
      if (!this.isUnsent && !this.isTyping) return;
      this.isTyping = false;
      this.sendAgain();
    });
    // From outside a shadow root, keys do not look typed, and would pass for shortcuts.
    this.box.addEventListener("keydown", (event) => event.stopPropagation());
    this.find(".switch input").addEventListener("change", ({ target }) => this.send("switch", { on: target.checked }));

    this.find(".ids input").addEventListener("change", () => {
      this.draw(this.payload);
      this.markChosen(this.payload);
    });

    const tokens = this.find(".tokens");
    onChoosingChip(tokens, (chip) => this.send("choice", { at: this.payload.tokens.places[this.chips.indexOf(chip)] }));
    addRovingFocus(tokens, ".chip", ALL_ARROWS);
    new ResizeObserver(() => this.chips && requestAnimationFrame(() => this.fit())).observe(this.box);
  }

  // The time makes a repeated value a change.
  send(name, value) {
    this.setStateValue(name, { ...value, time: Date.now() });
  }

  edited() {
    Object.assign(this, { isTyped: true, isTyping: true, isUnsent: true });
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(() => this.rest(), REST_MS);
    this.sendText();
  }

  rest() {
    if (!this.isTyping) return;
    Object.assign(this, { isTyping: false, isUnsent: true });
    this.sendText();
  }

  // One edit is in flight at a time, and the latest follows its answer. So a busy server gets fewer.
  sendText() {
    if (this.isUnsent && !this.inFlight) {
      const { value, selectionEnd } = this.box;
      const size = new Blob([value]).size;
      const text = size > this.payload.longest ? "" : value;
      globalThis.bpeRefusedText = text ? "" : value; // which only this tab can bring back
      const edit = { text, size, caret: [...text.slice(0, selectionEnd)].length, isTyping: this.isTyping };
      Object.assign(this, { inFlight: Date.now(), isUnsent: false, sent: value });
      this.setStateValue("edit", { ...edit, time: this.inFlight });
      clearTimeout(this.retryTimer);
      this.retryTimer = setTimeout(() => this.inFlight && this.root.isConnected && this.sendAgain(), PATIENCE_MS);
    }
    const isBehind = this.isTyped && this.answeredText !== this.box.value;
    this.root.classList.toggle("behind", Boolean(isBehind));
    document.body.classList.toggle("bpe-typing", Boolean(isBehind) || !this.payload.isWholePage);
    if (!isBehind) for (const resume of this.waiting.splice(0)) resume();
  }

  sendAgain() {
    Object.assign(this, { inFlight: 0, isUnsent: true });
    this.sendText();
  }

  // They are those of the text in the box, even if that was pasted a moment ago.
  async allIds() {
    if (this.root.matches(".behind")) await new Promise((resume) => this.waiting.push(resume));
    return this.payload.tokens?.allIds ?? "";
  }

  receive(payload, setStateValue) {
    const before = this.payload;
    Object.assign(this, { payload, setStateValue });
    if (!before && globalThis.bpeRefusedText) {
      this.box.value = bpeRefusedText;
      Object.assign(this, { isTyped: true, isUnsent: true, isTyping: false });
    }
    if (!this.isTyped && payload.text !== before?.text) this.box.value = payload.text;
    if (payload.answered === this.inFlight) Object.assign(this, { inFlight: 0, answeredText: this.sent });
    if (this.isTyped && before && payload.session !== before.session) this.sendAgain(); // the server restarted
    this.sendText();
    if (payload.specialTokens !== before?.specialTokens) this.find(".switch input").checked = payload.specialTokens;
    const drawn = JSON.stringify([payload.tokens, payload.problem, payload.isHidden]);
    if (drawn !== this.drawn) this.draw(payload);
    this.drawn = drawn;
    this.markChosen(payload);
  }

  draw({ tokens, problem, isHidden }) {
    const { count = isHidden ? "Tokens" : "0 tokens", summary = "", sheet, cards, template = [], special = null, page } = tokens ?? {};
    this.hideTooltip();
    this.find(".count").textContent = count;
    this.find(".summary").textContent = summary;
    this.find("footer").hidden = this.copy.hidden = !tokens;
    this.find(".template").replaceChildren(...drawLine(template, cards));
    this.find(".switch").hidden = special === null;
    if (special !== null) this.find(".switch span").replaceChildren(drawChip(special, cards));
    this.drawPages(page && tokens);
    const isLong = Boolean(page) || sheet?.symbols.length > LONG_TEXT;
    const isRunning = isLong && !this.find(".ids input").checked;
    this.find(".ids").hidden = !isLong;
    const view = tokens && new SheetView(sheet, isRunning ? "running-text" : "");
    view?.draw(isRunning ? { cards: withPlainSpaces(cards) } : { cards, show: "both" });
    this.chips = view?.chips ?? [];
    this.chips.forEach((chip, at) => {
      chip.role = "button";
      chip.classList.toggle("odd", at % 2 === 1);
      chip.classList.toggle("spaced", chip.textContent.startsWith(NO_BREAK));
    });
    const message = Object.assign(make("p", "problem", problem), { role: "alert" });
    this.find(".tokens").replaceChildren(view?.element ?? (isHidden ? make("p", "question", "How will it be cut?") : message));
    this.fit();
  }

  // A short text is drawn as large as its panel allows.
  fit() {
    const panel = this.find(".tokens");
    for (const scale of this.chips.length > LONG_TEXT ? [1] : SCALES) {
      this.root.style.setProperty("--scale", scale);
      if (panel.scrollHeight <= panel.clientHeight) break;
    }
  }

  // The buttons stay from page to page, and so keep the focus.
  drawPages(tokens) {
    const pages = this.find(".pages");
    if (!tokens) return pages.replaceChildren();
    const turn = (label, side) => makeButton(label, () => this.send("choice", { at: this.payload.tokens[side] }));
    if (!pages.firstChild) pages.append(turn("Earlier", "earlier"), turn("Later", "later"), make("span"));
    const [earlier, later, which] = pages.children;
    earlier.disabled = tokens.earlier === null;
    later.disabled = tokens.later === null;
    which.textContent = tokens.page;
  }

  markChosen({ tokens, follows, chosen: [start, stop] }) {
    this.chips.forEach((chip, index) => {
      const isChosen = start <= tokens.first + index && tokens.first + index < stop;
      chip.classList.toggle("pointed", isChosen);
      chip.ariaPressed = isChosen;
    });
    const [panel, chip] = [this.find(".tokens"), this.find(".tokens .pointed")];
    if (!chip || !follows) return;
    const { offsetTop, offsetHeight } = chip;
    panel.scrollTop = Math.min(offsetTop - 4, Math.max(panel.scrollTop, offsetTop + offsetHeight + 4 - panel.clientHeight));
  }
}

const NO_BREAK = "\u00a0";

function withPlainSpaces(cards) {
  const plain = ([text, kind]) => [kind === "sign" || !kind ? text.replace(/[␣▁]/g, NO_BREAK) : text, kind];
  return Object.fromEntries(Object.entries(cards).map(([id, [look, ...rest]]) => [id, [look.map(plain), ...rest]]));
}

function mountPlayground({ parentElement, data, setStateValue }) {
  const root = parentElement.querySelector(".bpe");
  (root.playground ??= new Playground(root)).receive(JSON.parse(new TextDecoder().decode(data)), setStateValue);
}
