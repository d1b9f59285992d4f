// The places of a pair or a token, one under the other and lined up on it, as stepper/evidence_table.py lists them.

const LONGEST_EM = 9;
const SLACK_EM = 2.5;
const MARKS = { pair: ["pair-left", "pair-right"], token: ["going"], made: ["new"] };

// With `isMade`, the hits are what a step has just made. So is the token `newest`, wherever it stands.
function sketchEvidence({ sought, rows, rest }, cards, show, { isMade, newest, nextPair } = {}) {
  const marks = MARKS[isMade ? "made" : sought.length === 2 ? "pair" : "token"];
  const widest = { before: 0, from: 0, marked: 0 };
  const sketchRow = ({ tokens, hits, tag, text, cuts = {}, order, pivot, isCutBefore, isCutAfter }, number) => {
    const chips = tokens.map((id, at) => sketchSlimChip(id, cards, show, [cuts[at], cuts[at + 1]]));
    chips.forEach((chip, at) => (chip.token.neighbour = tokens[at + 1]));
    for (const hit of hits) marks.forEach((mark, at) => (chips[hit + at].className += ` ${mark}`));
    chips.forEach((chip, at) => {
      const isNew = isMade ? hits.includes(at) : tokens[at] === newest;
      if (isNew && !isMade) chip.className += " new";
      chip.attributes = hooks(hits.includes(at) ? nextPair : undefined, isNew);
    });
    for (const [index, level] of order ?? []) chips[index].attributes.dir = level % 2 ? "rtl" : "ltr";
    const row = order?.map(([index]) => chips[index]) ?? chips;
    const anchor = pivot ?? Math.min(...marks.map((_, at) => row.indexOf(chips[hits[0] + at])));
    if (number === 0) row[anchor].attributes.tabindex = 0;
    const cutEnds = order?.[0][1] % 2 ? [isCutAfter, isCutBefore] : [isCutBefore, isCutAfter];
    const [left, right] = cutEnds.map((isCut) => (isCut ? [sketch("span", "cut", "…")] : []));
    const before = [...left, ...row.slice(0, anchor)];
    const from = [...(pivot ? [sketch("span", "cut", "→")] : []), ...row.slice(anchor), ...right];
    widest.before = Math.max(widest.before, widthOf(before, LONGEST_EM) + 0.4);
    const tagEm = 1 + 0.42 * tag.length + (text ? 0.8 + (WIDE_LETTER.test(text) ? 1.05 : 0.7) * text.length : 0);
    widest.from = Math.max(widest.from, widthOf(from, LONGEST_EM) + tagEm);
    widest.marked = Math.max(widest.marked, widthOf(from.slice(0, marks.length), LONGEST_EM) + tagEm);
    const written = text ? [sketch("bdi", "written", text)] : [];
    return sketch("li", "place", sketch("span", "before", ...before), sketch("span", "from", ...from), ...written, sketch("span", "tag", tag));
  };
  const list = sketch("ol", "evidence", ...rows.map(sketchRow));
  // Not as custom properties, which would restyle every chip.
  const { before, from, marked } = widest;
  list.attributes = { style: `padding-left: max(0.4em, min(${before}em, 100% - ${marked}em, max(30%, 100% - ${from}em))); max-width: ${before + from + SLACK_EM}em` };
  if (rest) list.children.push(sketch("li", "rest", sketch("span", "", rest[0]), sketch("span", "tag", rest[1])));
  return list;
}
