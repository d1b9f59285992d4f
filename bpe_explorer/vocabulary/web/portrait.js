// One token, as ../portrait.py describes it.

FIGURES.portrait = ({ root, facts, cards }) => {
  const drawBranch = ([id, parents]) => {
    const branch = make("li", "", Object.assign(drawChip(id, cards, "both"), { role: "button" }));
    if (parents.length) branch.append(make("ul", "", ...parents.map(drawBranch)));
    return branch;
  };
  const entries = facts.flatMap(([name, value]) => [make("dt", "", name), make("dd", "", make("bdi", "", value))]);
  return make("div", "portrait", make("div", "tree", make("ul", "", drawBranch(root))), make("dl", "", ...entries));
};

function mountPortrait(component) {
  const root = component.parentElement.querySelector(".bpe");
  if (!root.choose) onChoosingChip(root, (chip) => root.choose(chip.token.id));
  root.choose = (token) => component.setStateValue("choice", { token, time: Date.now() });
  const before = root.querySelector(".tree");
  mountFigures(component);
  const tree = root.querySelector(".tree");
  if (tree !== before) tree.scrollLeft = (tree.scrollWidth - tree.clientWidth) / 2; // to its root
}
