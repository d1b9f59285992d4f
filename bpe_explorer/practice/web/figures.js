// The figures of ../verdicts.py and ../by_hand.py.

FIGURES.verdict = ({ outcome, lines, cards }) => {
  const element = FIGURES.lines({ lines, cards });
  element.dataset.verdict = outcome;
  element.role = "status";
  // On a phone, the answer to a click may lie below the screen.
  if (navigator.userActivation?.isActive) requestAnimationFrame(() => element.scrollIntoView({ block: "nearest" }));
  return element;
};

FIGURES.mergeList = ({ numbers, lines, cards }) => {
  const list = make("ol", "merge-list", ...lines.map((line) => make("li", "", ...drawLine(line, cards))));
  numbers.forEach((number, at) => (list.children[at].value = number));
  return list;
};
