// The box and its tokens, as ../playground.py describes them.
// Once the visitor has typed, the box is theirs: no reply ever writes to it.

const PAUSE_MS = 120;
const CHARACTERS_PER_MS = 200; // a long text takes the server longer, so it is sent less often
const MOST_PAUSES = 4; // that unbroken typing waits

class Playground {
  constructor(root) {
    this.root = root;
    this.find = (selector) => root.querySelector(selector);
    this.box = this.find("textarea");
    this.box.disabled = false; // it is drawn before this script runs
    this.hideTooltip = addTooltip(root);
    this.copy = makeCopyButton("Copy ids", () => this.payload.tokens.allIds);
    this.find(".result header").append(this.copy);

    this.box.addEventListener("input", () => this.edited());
    this.box.addEventListener("blur", () => this.waitingSince && this.sendText());
    // From outside a shadow root, keys do not look typed, and would pass for shortcuts.
    this.box.addEventListener("keydown", (event) => event.stopPropagation());
    this.find(".switch input").addEventListener("change", ({ target }) => this.send("switch", { on: target.checked }));

    const tokens = this.find(".tokens");
    onChoosingChip(tokens, (chip) => this.send("choice", { at: this.payload.tokens.places[this.chips.indexOf(chip)] }));
    addRovingFocus(tokens, ".chip", ALL_ARROWS);
  }

  // The time makes a repeated value a change.
  send(name, value) {
    this.setStateValue(name, { ...value, time: Date.now() });
  }

  edited() {
    this.isTyped = true;
    this.waitingSince ||= performance.now();
    clearTimeout(this.timer);
    const pause = PAUSE_MS + this.box.textLength / CHARACTERS_PER_MS;
    const left = this.waitingSince + MOST_PAUSES * pause - performance.now();
    this.timer = setTimeout(() => this.sendText(), Math.min(pause, left));
    this.root.classList.add("behind");
  }

  sendText() {
    clearTimeout(this.timer);
    this.waitingSince = 0;
    const { value, selectionEnd } = this.box;
    this.send("edit", { text: value, caret: [...value.slice(0, selectionEnd)].length });
    this.markIfBehind();
  }

  markIfBehind() {
    this.root.classList.toggle("behind", this.box.value !== this.payload.text.replace(/\r\n?/g, "\n"));
  }

  receive(payload, setStateValue) {
    const before = this.payload;
    Object.assign(this, { payload, setStateValue });
    if (!this.isTyped && payload.text !== before?.text) this.box.value = payload.text;
    if (this.isTyped && payload.session !== before.session) this.sendText(); // the server restarted
    this.markIfBehind();
    if (payload.specialTokens !== before?.specialTokens) this.find(".switch input").checked = payload.specialTokens;
    const drawn = JSON.stringify([payload.tokens, payload.problem]);
    if (drawn !== this.drawn) this.draw(payload);
    this.drawn = drawn;
    this.markChosen(payload);
  }

  draw({ tokens, problem }) {
    const { count = "0 tokens", summary = "", sheet, cards, template = [], special = null, page } = tokens ?? {};
    this.hideTooltip();
    this.find(".count").textContent = count;
    this.find(".summary").textContent = summary;
    this.find("footer").hidden = this.copy.hidden = !tokens;
    this.find(".template").replaceChildren(...drawLine(template, cards));
    this.find(".switch").hidden = special === null;
    if (special !== null) this.find(".switch span").replaceChildren(drawChip(special, cards));
    this.drawPages(page && tokens);
    const view = tokens && new SheetView(sheet);
    view?.draw({ cards, show: "both" });
    this.chips = view?.chips ?? [];
    for (const chip of this.chips) chip.role = "button";
    const message = Object.assign(make("p", "problem", problem), { role: "alert" });
    this.find(".tokens").replaceChildren(view?.element ?? message);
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

  markChosen({ tokens, chosen: [start, stop] }) {
    this.chips.forEach((chip, index) => {
      const isChosen = start <= tokens.first + index && tokens.first + index < stop;
      chip.classList.toggle("pointed", isChosen);
      chip.ariaPressed = isChosen;
    });
    const [panel, chip] = [this.find(".tokens"), this.find(".tokens .pointed")];
    if (!chip) return;
    const { offsetTop, offsetHeight } = chip;
    panel.scrollTop = Math.min(offsetTop - 4, Math.max(panel.scrollTop, offsetTop + offsetHeight + 4 - panel.clientHeight));
  }
}

function mountPlayground({ parentElement, data, setStateValue }) {
  const root = parentElement.querySelector(".bpe");
  (root.playground ??= new Playground(root)).receive(JSON.parse(new TextDecoder().decode(data)), setStateValue);
}
