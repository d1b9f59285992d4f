// A page of tokens, as ../wall.py describes it.

function setUpWall(root) {
  const panel = root.querySelector(".panel");
  root.hideTooltip = addTooltip(root);
  onChoosingChip(panel, (chip) => {
    tell(root, "choice", { token: chip.token.id });
    // On a phone the tree is under the wall, and not beside it.
    const portrait = document.querySelector(".st-key-portrait");
    if (portrait.getBoundingClientRect().top < panel.getBoundingClientRect().bottom) return;
    portrait.style.scrollMarginTop = "4rem"; // for the page's header
    portrait.scrollIntoView({ behavior: "smooth" });
  });
  addRovingFocus(panel, ".chip", ALL_ARROWS);
  const turn = (label, by) => makeButton(label, () => tell(root, "choice", { page: root.page + by }));
  root.querySelector("header").append(turn("Earlier", -1), turn("Later", 1));
}

var mount = component((root, { tokens, cards, cuts, chosen, page, hasLater, caption, firstNew }) => {
  if (!root.drawn) setUpWall(root);
  root.page = page;
  root.querySelector("header p").textContent = caption;
  const [earlier, later] = root.querySelectorAll("header button");
  earlier.hidden = !page;
  Object.assign(later, { disabled: !hasLater, hidden: !page && !hasLater });

  const panel = root.querySelector(".panel");
  const drawn = JSON.stringify([tokens, cards, cuts, firstNew]);
  if (drawn !== root.drawn) {
    const chips = tokens.map(([id, figure]) => {
      const chip = Object.assign(drawChip(id, cards, "text", [cuts[id]?.[0], cuts[id]?.[1]], figure), { role: "button" });
      chip.classList.toggle("fresh", id >= firstNew);
      return chip;
    });
    chips[0].tabIndex = 0;
    panel.replaceChildren(...chips);
    panel.scrollTop = 0;
    root.hideTooltip();
    root.drawn = drawn;
  }
  for (const chip of panel.children) {
    chip.ariaPressed = chip.token.id === chosen;
    chip.classList.toggle("pointed", chip.token.id === chosen);
  }
});
