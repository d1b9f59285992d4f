// The places of a pair or a token, one under the other and lined up on it, as ../tally.py lists them.

const LONGEST_EM = 9;
const MARKS = { pair: ["pair-left", "pair-right"], token: ["pointed"], made: ["new"] };

// `isMade` marks what a step has just made; `isNext`, what the coming step takes.
function drawTally({ sought, rows, rest }, cards, { show = "text", isMade, isNext } = {}) {
  const marks = MARKS[isMade ? "made" : sought.length === 2 ? "pair" : "token"];
  const widest = { before: 0, from: 0, marked: 0 };
  const drawRow = ({ tokens, hits, tag, cuts = {}, order, pivot, isCutBefore, isCutAfter }) => {
    const chips = tokens.map((id, at) => drawSlimChip(id, cards, show, ownersOf(cuts, at, at + 1)));
    chips.forEach((chip, at) => (chip.neighbour = tokens[at + 1]));
    for (const hit of hits) {
      marks.forEach((mark, at) => chips[hit + at].classList.add(mark));
      if (isNext) chips[hit].dataset.nextPair = sought.join(" ");
    }
    for (const [index, level] of order ?? []) chips[index].dir = level % 2 ? "rtl" : "ltr";
    const row = order?.map(([index]) => chips[index]) ?? chips;
    const anchor = pivot ?? Math.min(...marks.map((_, at) => row.indexOf(chips[hits[0] + at])));
    const cutEnds = order?.[0][1] % 2 ? [isCutAfter, isCutBefore] : [isCutBefore, isCutAfter];
    const [left, right] = cutEnds.map((isCut) => (isCut ? [make("span", "cut", "…")] : []));
    const before = [...left, ...row.slice(0, anchor)];
    const from = [...(pivot ? [make("span", "cut", "→")] : []), ...row.slice(anchor), ...right];
    widest.before = Math.max(widest.before, widthOf(before, LONGEST_EM) + 0.4);
    const tagEm = 1 + 0.42 * tag.length;
    widest.from = Math.max(widest.from, widthOf(from, LONGEST_EM) + tagEm);
    widest.marked = Math.max(widest.marked, widthOf(from.slice(0, marks.length), LONGEST_EM) + tagEm);
    const cells = [make("span", "before", make("span", "", ...before)), make("span", "from", ...from)];
    return make("li", "place", ...cells, make("span", "tag", tag));
  };
  const list = make("ol", "tally", ...rows.map(drawRow));
  list.style.cssText = Object.entries(widest).map(([name, em]) => `--${name}: ${em}em;`).join("");
  if (rest) list.append(make("li", "rest", make("span", "", rest[0]), make("span", "tag", rest[1])));
  return list;
}
