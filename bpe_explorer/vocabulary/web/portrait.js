// One token, as ../portrait.py describes it.

FIGURES.portrait = ({ root, facts, cards, firstNew }) => {
  const drawBranch = ([id, parents, edges]) => {
    const branch = make("li", "", Object.assign(drawChip(id, cards, "both", edges), { role: "button" }));
    branch.firstChild.classList.toggle("fresh", id >= firstNew);
    if (parents.length) branch.append(make("ul", "", ...parents.map(drawBranch)));
    return branch;
  };
  const entries = facts.flatMap(([name, value]) => [make("dt", "", name), make("dd", "", make("bdi", "", value))]);
  return make("div", "portrait", make("div", "tree", make("ul", "", drawBranch(root))), make("dl", "", ...entries));
};

var mount = component((root, figures) => {
  if (!root.querySelector(".tree")) onChoosingChip(root, (chip) => tell(root, "choice", { token: chip.token.id }));
  drawFigures(root, figures);
  const tree = root.querySelector(".tree");
  // A wide tree shrinks to fit, as far as it can still be read. Past that it scrolls, from its root.
  new ResizeObserver(() => {
    const branches = tree.firstChild;
    branches.style.zoom = 1;
    branches.style.zoom = Math.max(0.5, Math.min(1, (tree.clientWidth - 16) / branches.offsetWidth));
    tree.scrollLeft = (tree.scrollWidth - tree.clientWidth) / 2;
  }).observe(tree.parentNode.querySelector("dl"));
});
