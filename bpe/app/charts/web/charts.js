// The charts that ../figures.py describes.

function drawHeader(scope, title, ...notes) {
  const header = make("th", "", make("bdi", "", title), ...notes);
  header.scope = scope;
  return header;
}

function drawCell({ text, share = 0, note, isLossy, isBest }) {
  const bar = make("span", "bar", make("span", share > 1 ? "fill cut" : "fill"));
  const cell = make("td", "", make("div", "cell", make("span", "value", text), bar));
  cell.style.setProperty("--share", Math.min(share, 1));
  cell.classList.toggle("lossy", Boolean(isLossy));
  cell.classList.toggle("best", Boolean(isBest));
  if (note) cell.firstChild.append(make("small", "", note));
  return cell;
}

function drawTable({ kind, columns, rows, corner }) {
  const small = (text, className = "") => (text ? [make("small", className, make("bdi", "", text))] : []);
  const head = columns.map(({ title, note }) => drawHeader("col", title, ...small(note)));
  const body = rows.map(({ name, cells, colour, warning, note }) => {
    const header = drawHeader("row", name, ...small(warning, "warning"), ...small(note));
    const row = make("tr", "", header, ...cells.map(drawCell));
    if (colour) row.style.setProperty("--own", colour);
    return row;
  });
  const table = make(
    "table",
    kind === "heatMap" ? "heat-map" : "bars",
    make("thead", "", make("tr", "", corner ? drawHeader("col", corner) : make("td", ""), ...head)),
    make("tbody", "", ...body),
  );
  // Every figure beside a bar takes one width, so that all bars have the same track.
  let digits = 0;
  columns.forEach((_, at) => {
    const hasBars = rows.some(({ cells }) => cells[at].share);
    for (const row of body) row.cells[at + 1].classList.toggle("barless", !hasBars);
    if (hasBars) digits = Math.max(digits, ...rows.map(({ cells }) => cells[at].text.length));
  });
  table.style.setProperty("--digits", digits);
  table.style.setProperty("--columns", columns.length);
  return make("div", "chart", table);
}

Object.assign(FIGURES, { table: drawTable, heatMap: drawTable, plot: drawPlot });
const mountCharts = mountFigures;
