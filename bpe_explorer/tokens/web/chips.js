// Token chips and their tooltip.

// A token's own text sets its direction; one that is all signs and bytes follows its line.
function sketchLook(look) {
  if (isSimple(look)) return sketch("span", "look", textOf(look));
  const pieces = look.map(([text, kind]) => (kind ? sketch("bdi", kind, text) : text));
  return sketch(look.every(([, kind]) => kind) ? "span" : "bdi", "look", ...pieces);
}

// Most tokens are ASCII and signs, which need no element of their own.
const isSimple = (look) => look.every(([text, kind]) => kind === "sign" || (!kind && /^[!-~]*$/.test(text)));
const textOf = (look) => look.map(([text]) => text).join("");

// A card is [look, bytes in hex, parents, whether it is a base symbol].
function sketchChip(id, cards, show = "text", partOf = []) {
  const [look, , , isBase] = cards[id];
  const face = show === "ids" ? sketch("span", "look", id < -1 ? "–" : String(id)) : sketchLook(look);
  if (show !== "ids" && partOf.length) face.children.push(sketch("bdi", "owner", partOf.join("")));
  const chip = sketch("span", `chip${isBase ? "" : " merged"}${look[0][1] === "unknown" ? " lost" : ""}`, face);
  if (show === "both") chip.children.push(sketch("span", "id", String(id)));
  chip.token = { id, cards, partOf };
  return chip;
}

const SPOKEN_SIGNS = { "␣": "space", "↵": "line break", "⇥": "tab" };
const SPOKEN_MARKS = { "pair-left": "first of the pair", "pair-right": "second of the pair", new: "just made", pointed: "highlighted" };

// To a screen reader, each chip is one named thing, and so its edges and its marks can be heard.
function nameChip(chip) {
  const { id, cards, partOf } = chip.token;
  const text = cards[id][0].map(([piece, kind]) => (kind === "sign" ? (SPOKEN_SIGNS[piece] ?? piece) : piece));
  const marks = [...chip.classList].map((name) => SPOKEN_MARKS[name]);
  const shown = chip.querySelector(".id")?.textContent ?? (chip.textContent === String(id) && `id ${id}`);
  chip.ariaLabel = [text.join(" "), partOf.length && `part of ${partOf.join(" ")}`, shown, ...marks].filter(Boolean).join(", ");
  if (!chip.role) Object.assign(chip, { role: "img", ariaRoleDescription: "token" });
}

// Where the chip itself has the font, a look that sets no direction needs no element.
function bare(chip) {
  const [face] = chip.children;
  if (face.tag === "span") chip.children = face.children;
  return chip;
}

const LONG_CHIP_EM = 7;
const PIECE_EM = { code: 0.47, prefix: 0.38, marker: 0.56 };

// A chip that costs the browser little, for what changes at each step. It is text with a
// frame, on a line that does not wrap, and knows about how many `em` wide it is.
function sketchSlimChip(id, cards, show, partOf = []) {
  const chip = sketchChip(id, cards, show, partOf);
  const look = show === "ids" ? [[chip.children[0].children[0], ""]] : cards[id][0];
  const em = ([text, kind]) => text.length * (PIECE_EM[kind] ?? (/[\u2e80-\ud7ff]/.test(text) ? 1 : 0.61));
  chip.em = look.reduce((sum, piece) => sum + em(piece), 0.68 + 0.6 * partOf.length);
  chip.className += chip.em > LONG_CHIP_EM ? " slim long" : " slim";
  return bare(chip);
}

const widthOf = (chips, longest) => chips.reduce((sum, chip) => sum + Math.min(chip.em ?? 0.8, longest), 0);

// A line of explanation holds words, token ids and looks.
function sketchLine(line, cards, chip = sketchChip) {
  return line.map((part) => {
    if (typeof part === "string") return part;
    return typeof part === "number" ? chip(part, cards) : sketch("span", "quoted", sketchLook(part));
  });
}

const drawLook = (look) => build(sketchLook(look));
const drawChip = (id, cards, show) => build(sketchChip(id, cards, show));
const drawLine = (line, cards) => sketchLine(line, cards).map(build);

function describeToken({ id, cards, partOf }) {
  const [, hex, parents] = cards[id];
  const rows = [["id", id < -1 ? "none: it is pruned" : String(id)]];
  if (hex) rows.push(["bytes", hex]);
  if (parents.length) {
    const [left, right] = parents.map((parent) => drawLook(cards[parent][0]));
    rows.push(["parents", left, " + ", right, ` (${parents.join(", ")})`]);
  }
  if (partOf.length) rows.push(["part of", make("bdi", "", partOf.join(" "))]);
  return rows.flatMap(([name, ...value]) => [make("b", "", name), make("span", "", ...value)]);
}

function addTooltip(root) {
  const tooltip = make("div", "tooltip");
  tooltip.id = "token-tooltip";
  tooltip.role = "tooltip";
  root.append(tooltip);
  let described = null;
  const hide = () => {
    tooltip.hidden = true;
    described?.removeAttribute("aria-describedby");
  };
  const show = (event) => {
    hide();
    described = event.target.closest(".chip");
    if (!described?.token) return;
    described.setAttribute("aria-describedby", tooltip.id);
    tooltip.replaceChildren(...describeToken(described.token));
    tooltip.hidden = false;
    const chip = described.getBoundingClientRect();
    const { width, height } = tooltip.getBoundingClientRect();
    const fitsBelow = chip.bottom + height + 12 < innerHeight;
    tooltip.style.left = `${Math.max(4, Math.min(chip.left, innerWidth - width - 4))}px`;
    tooltip.style.top = `${fitsBelow ? chip.bottom + 6 : chip.top - height - 6}px`;
  };
  hide();
  for (const type of ["pointermove", "pointerdown", "focusin"]) root.addEventListener(type, show);
  for (const type of ["pointerleave", "focusout"]) root.addEventListener(type, hide);
  root.addEventListener("keydown", (event) => event.key === "Escape" && hide());
  return hide;
}

// One tab stop for a whole group; `moves` maps a key to a step within it.
function addRovingFocus(group, selector, moves) {
  group.addEventListener("keydown", (event) => {
    const items = [...group.querySelectorAll(selector)];
    if (!(event.key in moves) || !items.includes(event.target)) return;
    event.preventDefault();
    const next = items[items.indexOf(event.target) + moves[event.key]];
    if (!next) return;
    if (next.tabIndex < 0) next.tabIndex = -1; // makes it focusable
    next.focus();
  });
}

const UP_AND_DOWN = { ArrowUp: -1, ArrowDown: 1 };
const ALL_ARROWS = { ...UP_AND_DOWN, ArrowLeft: -1, ArrowRight: 1 };
