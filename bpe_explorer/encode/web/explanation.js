// The other pictures under the playground.

FIGURES.boundaries = ({ rows, cards }) => {
  const byReason = new Map();
  for (const [left, right, ...why] of rows) {
    const pair = make("span", "neighbours", drawChip(left, cards), make("span", "cut"), drawChip(right, cards));
    byReason.set(JSON.stringify(why), [...(byReason.get(JSON.stringify(why)) ?? []), pair]);
  }
  const items = [...byReason].map(([why, pairs]) => {
    const [stage, reason] = JSON.parse(why);
    return make("li", "", make("div", "", ...pairs), make("p", "", make("b", "", `${stage}: `), ...drawLine(reason, cards)));
  });
  return make("ul", "boundaries", ...items);
};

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
