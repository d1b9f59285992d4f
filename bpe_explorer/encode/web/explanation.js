// The other pictures under the playground.

FIGURES.boundaries = ({ rows, cards, edges }) => {
  const byReason = new Map();
  for (const [at, [left, right, ...why]] of rows.entries()) {
    const [first, second] = [left, right].map((id, half) => drawChip(id, cards, "text", edges[at].slice(half, half + 2)));
    const pair = make("span", "neighbours", first, make("span", "cut"), second);
    byReason.set(JSON.stringify(why), [...(byReason.get(JSON.stringify(why)) ?? []), pair]);
  }
  const items = [...byReason].map(([why, pairs]) => {
    const [stage, reason] = JSON.parse(why);
    return make("li", "", make("div", "", ...pairs), make("p", "", make("b", "", `${stage}: `), ...drawLine(reason, cards)));
  });
  return make("ul", "boundaries", ...items);
};

FIGURES.rules = ({ lines, cards }) => make("ol", "rules", ...lines.map((line) => make("li", "", ...drawLine(line, cards))));

FIGURES.copyable = ({ look, whole, action }) => {
  const text = make("div", "panel running", drawLook(look));
  text.tabIndex = 0;
  return make("div", "copyable", text, makeCopyButton(action, () => whole));
};

FIGURES.unfolding = ({ rows, cards }) => {
  const items = rows.map(([id, layers]) =>
    make("li", "", make("span", "", drawChip(id, cards)), make("span", "layers", layers.join(" → "))),
  );
  return make("ul", "unfolding", ...items);
};

const mountExplanation = mountFigures;
