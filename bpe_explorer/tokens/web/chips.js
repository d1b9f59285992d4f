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

// Some bytes of a character: the character, and under it which of its bytes they are. Only the
// part that completes it has full ink, so that a word reads with each character once.
function sketchPart([character, , size], first, last) {
  const which = sketch("span", "which", `${first === last ? first : `${first}–${last}`}/${size}`);
  return sketch("bdi", last === size ? "part" : "part begun", sketch("span", "whole", character), which);
}

// A look whose stray bytes are written as parts of the characters that the token's edges cut.
// A cut is [character, how many of its bytes lie before the cut, its size].
function sketchWithParts(look, [start, end]) {
  const pieces = look.map(([text, kind]) => [kind ? sketch("bdi", kind, text) : text]);
  const [head, tail] = [look.findIndex(([, kind]) => kind === "code"), look.findLastIndex(([, kind]) => kind === "code")];
  const reached = start && start[1] + look[head][0].split(" ").length;
  if (end) pieces[tail] = [sketchPart(end, 1, end[1])];
  if (start) {
    const goesOn = end && head === tail && reached > start[2];
    pieces[head] = [sketchPart(start, start[1] + 1, Math.min(reached, start[2])), ...(goesOn ? pieces[tail] : [])];
  }
  return sketch("bdi", "look", ...pieces.flat());
}

// A card is [look, bytes in hex, parents, whether it is a base symbol].
// `show` is "text", "hex", "ids" or "both". `edges` are the cuts at the token's start and end, if any.
function sketchChip(id, cards, show = "text", edges = [], under = show === "both" && String(id)) {
  const [look, , , isBase] = cards[id];
  const partOf = [...new Set(edges.filter(Boolean).map(([character]) => character))];
  const hasParts = partOf.length > 0 && look.some(([, kind]) => kind === "code");
  let face;
  if (show === "ids") face = sketch("span", "look", id < -1 ? "–" : String(id));
  else face = hasParts && show !== "hex" ? sketchWithParts(look, edges) : sketchLook(look);
  if (hasParts && show === "hex") face.children.push(sketch("bdi", "owner", partOf.join("")));
  const chip = sketch("span", `chip${isBase ? "" : " merged"}${look[0][1] === "unknown" ? " lost" : ""}`, face);
  if (under) chip.children.push(sketch("span", "id", under));
  chip.token = { id, cards, partOf, edges };
  return chip;
}

// The attributes by which scripts find the first chip of a next pair, and a chip that was just made.
const hooks = (nextPair, isNew) => ({ "data-next-pair": nextPair, "data-just-made": isNew ? "" : undefined });

const SPOKEN_SIGNS = { "␣": "space", "↵": "line break", "⇥": "tab" };
const SPOKEN_MARKS = { "pair-left": "first of the pair", "pair-right": "second of the pair", new: "just made", pointed: "highlighted", going: "highlighted" };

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
const WIDE_LETTER = /[\u2e80-\ud7ff]/; // Chinese, Japanese or Korean
const PART_EM = 1.4;
const PIECE_EM = { code: 0.47, prefix: 0.38, marker: 0.56 };

// A chip that costs the browser little, for what changes at each step. It is text with a
// frame, on a line that does not wrap, and knows about how many `em` wide it is.
function sketchSlimChip(id, cards, show, edges = []) {
  const chip = sketchChip(id, cards, show, edges);
  const parts = chip.token.partOf.length;
  const look = show === "ids" ? [[chip.children[0].children[0], ""]] : cards[id][0];
  const isPart = (kind) => parts && kind === "code" && show !== "hex";
  const em = ([text, kind]) => (isPart(kind) ? 0 : text.length) * (PIECE_EM[kind] ?? (WIDE_LETTER.test(text) ? 1 : 0.61));
  chip.em = look.reduce((sum, piece) => sum + em(piece), 0.68 + parts * (show === "hex" ? 0.6 : PART_EM));
  chip.className += chip.em > LONG_CHIP_EM ? " slim long" : " slim";
  return bare(chip);
}

const widthOf = (chips, longest) => chips.reduce((sum, chip) => sum + Math.min(chip.em ?? 0.4 * (chip.length ?? 2), longest), 0);

// A line of explanation holds words, token ids, tokens with their edges, and looks.
function sketchLine(line, cards, show = "text", chip = sketchChip) {
  return line.map((part) => {
    if (typeof part === "string") return part;
    return Array.isArray(part) ? sketch("span", "quoted", sketchLook(part)) : chip(part.id ?? part, cards, show, part.edges);
  });
}

const drawLook = (look) => build(sketchLook(look));
const drawChip = (...chip) => build(sketchChip(...chip));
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
    const zoom = tooltip.currentCSSZoom ?? 1; // on a projector
    tooltip.style.left = `${Math.max(4, Math.min(chip.left, innerWidth - width - 4)) / zoom}px`;
    tooltip.style.top = `${(fitsBelow ? chip.bottom + 6 : chip.top - height - 6) / zoom}px`;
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
