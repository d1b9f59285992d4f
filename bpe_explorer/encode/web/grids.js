// Tokens over their columns, as ../grids.py describes them.

const WIDE_EM = 26; // a wider ladder takes the page's whole width
const PHONE_EM = 17; // and on a phone, the rows of a wider one wrap
const CLICKER = { " ": 1, PageDown: 1, PageUp: -1 }; // the keys that step on a projector

function drawCell({ start, end, ids, look = [], mark = "", under, cuts = {} }, cards, row, firstColumn) {
  const cell = make("span", ids ? "cell" : `cell text ${mark}`);
  for (const [at, id] of (ids ?? []).entries()) {
    const chip = drawChip(id, cards, "text", [cuts[at], cuts[at + 1]], under);
    chip.style.flexGrow = chip.firstChild.textContent.length;
    if (mark) chip.classList.add(mark);
    nameChip(chip);
    cell.append(chip);
  }
  if (!ids) cell.append(drawLook(look));
  cell.style.gridArea = `${row} / ${firstColumn + start} / auto / ${firstColumn + end}`;
  return cell;
}

// All rows show at first. Stepping hides the later ones, and keeps their room.
function drawSteps(rows) {
  const ladder = rows.map((row) => row.textContent).join();
  const key = `bpe-ladder ${location.pathname}`; // a page's latest ladder keeps its row through a reload
  let shown = kept(key)?.[ladder] ?? rows.length;
  const go = (to) => {
    shown = to > rows.length ? 1 : Math.max(1, to);
    keep(key, { [ladder]: shown });
    rows.forEach((row, index) => row.classList.toggle("to-come", index >= shown));
    Object.assign(back, { hidden: false, disabled: shown === 1 });
    next.textContent = shown === rows.length ? "Step through" : "Next step";
  };
  const back = Object.assign(makeButton("◀\ufe0e", () => go(shown - 1)), { ariaLabel: "Previous step" });
  const next = makeButton("", () => go(shown + 1));
  go(shown);
  back.hidden = shown === rows.length; // until the visitor steps
  onDocument(next, "keydown", (event) => {
    const isTaken = event.key === " " && event.composedPath()[0].matches("input, textarea, button, [role=button]");
    if (isTaken || !next.closest(".projector") || !(event.key in CLICKER)) return;
    event.preventDefault();
    go(shown + CLICKER[event.key]);
  });
  return make("p", "steps", back, next);
}

FIGURES.ladder = ({ rows, cards, steps }) => {
  const columns = Math.max(...rows.flatMap(({ cells }) => cells.map(({ end }) => end)));
  const drawn = rows.map(({ label, cells, note = [], detail }, index) => {
    const [name, remark] = [make("span", "label", label), make("span", "remark", ...drawLine(note, cards))];
    if (detail) name.append(make("span", "detail", detail));
    const line = 2 * index + 1; // on a phone, the remark takes the next
    name.style.gridArea = `${line} / 1`;
    remark.style.setProperty("--line", line);
    const row = make("div", "row", name, ...cells.map((cell) => drawCell(cell, cards, line, 2)), remark);
    row.dataset.label = label;
    return row;
  });
  const grid = make("div", "rungs", ...drawn);
  grid.classList.toggle("remarked", rows.some(({ note }) => note));
  const emOf = (row) => [...row.querySelectorAll(".cell .look")].reduce((sum, look) => sum + 0.6 * look.textContent.length + 0.8, 0);
  const leastWidth = Math.max(...drawn.map(emOf));
  const width = Math.max((steps ? 2.1 : 2.9) * columns, leastWidth); // a lattice has scores under its tokens
  grid.classList.toggle("wide", width > (steps ? 1 : 1.5) * WIDE_EM);
  grid.classList.toggle("long", steps && leastWidth > PHONE_EM);
  grid.style.cssText = `--columns: ${columns}; --rows: ${rows.length}; --width: ${width}`;
  const stepped = drawn.filter((row) => row.dataset.label);
  return make("div", "ladder", ...(steps && stepped.length > 1 ? [drawSteps(stepped)] : []), make("div", "", grid));
};

FIGURES.aligned = ({ tracks, groups }) => {
  const tinted = (element, { colour }) => {
    if (colour) element.classList.add("tinted");
    element.style.setProperty("--own", colour ?? "");
    return element;
  };
  const drawGroup = (rows) => {
    const cells = rows.flatMap((row, at) => row.map((cell) => tinted(drawCell(cell, tracks[at].cards, at + 1, 1), tracks[at])));
    return make("div", "group", ...cells);
  };
  // Every line has the same height, so the names can repeat down the margin, which cuts off the rest.
  const names = () => make("div", "group", ...tracks.map((track) => tinted(make("span", "label", track.label), track)));
  const margin = make("div", "margin", ...groups.map(names));
  margin.ariaHidden = true;
  const lines = make("div", "tracks", margin, ...groups.map(drawGroup));
  lines.style.setProperty("--tracks", tracks.length);
  lines.style.setProperty("--cells", groups.flat(2).length / tracks.length);
  requestAnimationFrame(() => {
    const wide = [...lines.children].filter((group) => group !== margin && group.scrollWidth > group.clientWidth);
    for (const group of wide) group.tabIndex = 0; // so that keys can scroll it
  });
  const counts = tracks
    .filter((track) => track.count)
    .map((track) => tinted(make("li", "", make("bdi", "", track.label), make("b", "", track.count), make("span", "note", track.trip)), track));
  return make("div", "aligned", ...(counts.length ? [make("ul", "counts", ...counts)] : []), lines);
};
