// The box and its tokens, as ../playground.py describes them.
// Once the visitor has typed, the box is theirs: no reply writes to it unasked.

const MOST_WITH_IDS = 60; // tokens. More are drawn as running text.
const MOST_MEASURED = 3000; // characters, which fill the tallest box
const SCALES = [1.8, 1.35, 1, 0.85];
const REST_MS = 450; // after the last key, before the rest of the page follows
const PATIENCE_MS = 10_000; // for an answer, before an edit is sent again

class Playground {
  constructor(root) {
    Object.assign(this, { root, waiting: [] });
    this.find = (selector) => root.querySelector(selector);
    this.box = this.find("textarea");
    this.box.disabled = false; // it is drawn before this script runs
    this.hideTooltip = addTooltip(root);
    this.find("footer").append(makeCopyButton("Copy ids", () => this.allIds()));

    this.box.addEventListener("input", () => this.edited());
    this.box.addEventListener("blur", () => {
      // The next click may leave the page, so the last keys cannot wait for their turn.
      if (!this.isUnsent && !this.isTyping) return;
      this.isTyping = false;
      this.sendAgain();
    });
    // From outside a shadow root, keys do not look typed, and would pass for shortcuts.
    this.box.addEventListener("keydown", (event) => event.stopPropagation());
    this.switches = root.querySelectorAll("[role=switch]");
    for (const each of this.switches) {
      each.addEventListener("change", () => {
        if (!each.matches(":focus-visible")) each.blur(); // after a click, Space is for Reveal
        this.choose();
      });
    }
    this.find(".chat").addEventListener("click", () => {
      this.isTyped = false; // so that the reply may write the chat into the box
      this.choose({ chat: true, specialTokens: true });
    });
    this.turns = root.querySelectorAll(".pages button");
    for (const turn of this.turns) turn.addEventListener("click", () => this.choose({ at: this.payload.tokens[turn.name] }));
    this.find(".ids input").addEventListener("change", () => this.layOut());
    onDocument(root, "keydown", (event) => this.revealByClicker(event), { capture: true });

    const tokens = this.find(".tokens");
    onChoosingChip(tokens, (chip) => this.choose({ at: this.payload.tokens.places[this.chips.indexOf(chip)] }));
    addRovingFocus(tokens, ".chip", ALL_ARROWS);
    // Only the page's width changes the size of this header.
    new ResizeObserver(() => requestAnimationFrame(() => this.layOut())).observe(this.find("header"));
  }

  // Space is Reveal's own shortcut. A clicker sends Page Down, also while the caret is in the box.
  revealByClicker(event) {
    const { hideAnswer, isHidden, hasStepper } = this.payload;
    const isAsking = isHidden || (hideAnswer && this.root.matches(".behind"));
    if (event.key !== "PageDown" || !isAsking || hasStepper) return;
    event.preventDefault();
    event.stopPropagation();
    this.box.blur();
    this.choose({ reveal: true });
  }

  choose(choice) {
    const switches = Object.fromEntries([...this.switches].map(({ name, checked }) => [name, checked]));
    tell(this.root, "choice", { ...switches, ...choice });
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
      tell(this.root, "edit", { ...edit, time: this.inFlight });
      clearTimeout(this.retryTimer);
      this.retryTimer = setTimeout(() => this.inFlight && this.root.isConnected && this.sendAgain(), PATIENCE_MS);
    }
    this.find(".typed").dataset.text = this.box.value.slice(0, MOST_MEASURED);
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

  receive(payload) {
    const before = this.payload;
    this.payload = payload;
    if (!before && globalThis.bpeRefusedText) {
      this.box.value = bpeRefusedText;
      Object.assign(this, { isTyped: true, isUnsent: true, isTyping: false });
    }
    if (!this.isTyped && payload.text !== before?.text) this.box.value = payload.text;
    if (payload.answered === this.inFlight) Object.assign(this, { inFlight: 0, answeredText: this.sent });
    if (this.isTyped && before && payload.session !== before.session) this.sendAgain(); // the server restarted
    this.sendText();
    for (const each of this.switches) {
      if (payload[each.name] !== before?.[each.name]) each.checked = payload[each.name];
    }
    const drawn = JSON.stringify([payload.tokens, payload.problem, payload.isHidden]);
    if (drawn !== this.drawn) this.draw(payload);
    this.drawn = drawn;
    this.markChosen();
  }

  draw({ tokens, isHidden }) {
    const { count = isHidden ? "Tokens" : "0 tokens", summary = "", cards, template = [], special = null, page } = tokens ?? {};
    this.find(".count").textContent = count;
    this.find(".summary").textContent = summary;
    this.find("footer").hidden = !tokens;
    this.find(".template").replaceChildren(...drawLine(template, cards));
    this.find(".chat").hidden = !tokens?.offersChat;
    this.find(".switch").hidden = special === null;
    if (special !== null) this.find(".switch span").replaceChildren(drawChip(special, cards));
    this.find(".pages").hidden = !page;
    this.find(".pages span").textContent = page;
    for (const turn of this.turns) turn.disabled = tokens?.[turn.name] === null;
    this.layOut();
  }

  // Tokens are as large as their panel allows. Where they do not fit with ids, they run on as text.
  layOut() {
    const { tokens, problem, isHidden } = this.payload;
    const panel = this.find(".tokens");
    const fits = (scale) => {
      this.root.style.setProperty("--scale", scale);
      return panel.scrollHeight <= panel.clientHeight;
    };
    const focused = this.chips?.indexOf(this.root.getRootNode().activeElement);
    this.hideTooltip();
    this.root.classList.remove("long");
    this.chips = [];
    if (!tokens) return panel.replaceChildren(isHidden ? make("p", "question", "How will it be cut?") : Object.assign(make("p", "problem", problem), { role: "alert" }));
    const isFew = !tokens.page && tokens.places.length <= MOST_WITH_IDS;
    if (isFew) this.drawChips(tokens, true);
    const isLong = !(isFew && SCALES.some(fits));
    this.root.classList.toggle("long", isLong);
    this.find(".ids").hidden = !isLong;
    if (isLong) this.drawChips(tokens, this.find(".ids input").checked);
    this.chips[focused]?.focus();
    this.markChosen();
  }

  drawChips({ layout, cards }, hasIds) {
    const view = new LayoutView(layout, hasIds ? "" : "running-text");
    view.draw(hasIds ? { cards, show: "both" } : { cards: withPlainSpaces(cards) });
    this.chips = view.chips;
    this.chips.forEach((chip, at) => {
      chip.role = "button";
      chip.classList.toggle("odd", at % 2 === 1);
      chip.classList.toggle("spaced", chip.textContent.startsWith(NO_BREAK));
    });
    this.find(".tokens").replaceChildren(view.element);
  }

  markChosen() {
    const { tokens, follows, chosen: [start, stop] } = this.payload;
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

var mount = component((root, payload) => (root.playground ??= new Playground(root)).receive(payload));
