// The still pictures that ../figures.py describes.

const FIGURES = {
  strip({ layout, cards, show = "both", byWord }) {
    const view = new LayoutView(layout, byWord ? "by-word" : "flat");
    view.draw({ cards, show });
    return view.element;
  },

  places: ({ evidence, cards }) => make("div", "places", build(sketchEvidence(evidence, cards))),

  lines: ({ lines, cards }) => make("div", "lines", ...lines.map((line) => make("p", "", ...drawLine(line, cards)))),

  panels({ figures, leastWidth = 260 }) {
    const panels = make("div", "panels", ...figures.map(drawFigure));
    panels.style.setProperty("--least", `${leastWidth}px`);
    return panels;
  },
};

function drawFigure(figure) {
  const picture = FIGURES[figure.kind](figure);
  if (!picture.querySelector("[tabindex]")) (picture.querySelector(".chip") ?? picture).tabIndex = 0;
  addRovingFocus(picture, ".chip", ALL_ARROWS);
  const element = make("figure", "", picture);
  if (figure.title) element.prepend(make("figcaption", "", make("b", "", figure.title), " ", figure.summary ?? ""));
  if (figure.colour) {
    element.classList.add("coloured");
    element.style.setProperty("--own", figure.colour);
  }
  if (figure.note) element.append(make("p", "note", figure.note));
  return element;
}

function drawFigures(root, figures) {
  root.hideTooltip ??= addTooltip(root);
  root.querySelector(".figures").replaceChildren(...figures.map(drawFigure));
}

var mount = component(drawFigures);
