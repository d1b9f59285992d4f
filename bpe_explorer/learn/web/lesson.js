// Two tokenizations to set against each other, as ../cases.py describes them.

FIGURES.contrast = ({ strips, links }) => {
  const sides = strips.map((strip, index) => {
    const link = make("a", "", "Open in Encode");
    Object.assign(link, { href: links[index], target: "_blank" }); // the lesson keeps its place
    return make("div", "side", FIGURES.strip(strip), link);
  });
  return make("div", "contrast", ...sides);
};

// The stages of encoding, as ../figures.py describes them.
FIGURES.pipeline = ({ rows, cards }) => {
  const drawStage = ([name, meaning, line]) =>
    make("li", "", make("p", "", make("b", "", name), make("span", "note", meaning)), make("p", "result", ...drawLine(line, cards)));
  return make("ol", "pipeline", ...rows.map(drawStage));
};
