// The other pictures under the playground.

FIGURES.boundaries = ({ rows, cards }) => {
  const drawHalf = ({ id, edges }) => drawChip(id, cards, "text", edges);
  const byReason = Object.groupBy(rows, ([, , ...why]) => JSON.stringify(why));
  const items = Object.values(byReason).map((alike) => {
    const [, , stage, reason] = alike[0];
    const pairs = alike.map(([left, right]) => make("span", "neighbours", drawHalf(left), make("span", "cut"), drawHalf(right)));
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
