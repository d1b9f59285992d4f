// Lines and dots on two axes, drawn anew at each width so that their text keeps its size.

const PLOT = { height: 300, left: 46, right: 14, top: 30, bottom: 42, letter: 7, line: 16 };
const SHORT_NUMBER = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

// Where a value goes between two pixels, and the values to label. A linear axis starts at 0.
function makeAxis(values, isLog, from, to) {
  const most = Math.max(...values) * (isLog ? 1.15 : 1.08) || 1;
  const least = isLog ? Math.max(1, Math.min(...values)) / 1.15 : 0;
  const warp = isLog ? (value) => Math.log(Math.max(value, least)) : (value) => value;
  const at = (value) => from + ((to - from) * (warp(value) - warp(least))) / (warp(most) - warp(least));
  const room = Math.max(3, Math.abs(to - from) / 56);
  const rounds = (factors) =>
    Array.from({ length: 13 }, (_, power) => factors.map((factor) => factor * 10 ** (power - 2))).flat();
  const inRange = (value) => least <= value && value <= most;
  if (isLog && most / least > 8) {
    const fine = rounds([1, 2, 5]).filter(inRange);
    return { at, ticks: fine.length <= room ? fine : rounds([1]).filter(inRange) };
  }
  const step = rounds([1, 2, 5]).find((each) => (most - least) / each <= room);
  const ticks = Array.from({ length: room + 2 }, (_, index) => (Math.floor(least / step) + index) * step);
  return { at, ticks: ticks.filter(inRange) };
}

// The nearest place beside a point that is clear of all that was drawn before, or the clearest.
function placeLabel(text, [x, y], taken, width) {
  const size = text.length * PLOT.letter;
  const places = [0, -0.5, 0.5, -1, 1, -1.5, 1.5, -2, 2, -3, 3, -4, 4].flatMap((lines) =>
    [x + 9, x - size / 2, x - size - 9].map((left) => ({
      left: Math.max(PLOT.left + 2, Math.min(left, width - size)),
      top: y - PLOT.line / 2 + lines * PLOT.line,
      width: size,
      height: PLOT.line,
    })),
  );
  const meets = (a, b) =>
    a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;
  const cost = (place) => taken.reduce((sum, box) => sum + (meets(place, box) ? box.width : 0), 0);
  const inside = places.filter(({ top }) => top > PLOT.line && top + PLOT.line < PLOT.height - PLOT.bottom);
  return inside.reduce((best, place) => (cost(place) < cost(best) ? place : best));
}

function drawPlotAt(width, { series, xTitle, yTitle, logX, logY }) {
  const points = series.flatMap((each) => each.points);
  const floor = PLOT.height - PLOT.bottom;
  const x = makeAxis(points.map(([value]) => value), logX, PLOT.left, width - PLOT.right);
  const y = makeAxis(points.map(([, value]) => value), logY, floor, PLOT.top);
  const write = (text, x, y, anchor, className = "") => makeSvg("text", { x, y, "text-anchor": anchor, class: className }, text);
  const parts = [write(yTitle, 0, 14, "start"), write(xTitle, (PLOT.left + width) / 2, PLOT.height - 5, "middle")];
  for (const tick of y.ticks) {
    parts.push(makeSvg("path", { d: `M${PLOT.left} ${y.at(tick)}H${width}`, class: "grid" }));
    parts.push(write(SHORT_NUMBER.format(tick), PLOT.left - 6, y.at(tick) + 4, "end"));
  }
  for (const tick of x.ticks) {
    parts.push(makeSvg("path", { d: `M${x.at(tick)} ${floor}v5`, class: "grid" }));
    parts.push(write(SHORT_NUMBER.format(tick), x.at(tick), floor + 18, "middle"));
  }
  const paths = series.map((each) => each.points.map(([across, up]) => [x.at(across), y.at(up)]));
  const taken = paths.flatMap(boxesAlong);
  series.forEach(({ name, colour = "var(--accent)", isDashed, isLossy, points }, index) => {
    const [cx, cy] = paths[index].at(-1);
    const place = placeLabel(name, [cx, cy], taken, width);
    taken.push(place);
    const nearest = [Math.max(place.left, Math.min(cx, place.left + place.width)), place.top + PLOT.line / 2];
    const tooltip = makeSvg("title", {}, `${name}: ${points.at(-1).map((value) => value.toLocaleString("en")).join(" → ")}`);
    parts.push(
      makeSvg(
        "g",
        { style: `--own: ${colour}` },
        makeSvg("path", { d: `M${paths[index].join("L")}`, class: isDashed ? "curve dashed" : "curve" }),
        ...(Math.abs(nearest[1] - cy) > PLOT.line ? [makeSvg("path", { d: `M${cx} ${cy}L${nearest}`, class: "leader" })] : []),
        makeSvg("circle", { cx, cy, r: points.length > 1 ? 3 : 5, class: isLossy ? "lossy" : "" }, tooltip),
        write(name, place.left, place.top + 12, "start", "name"),
      ),
    );
  });
  const names = series.map(({ name }) => name).join(", ");
  return makeSvg("svg", { width, height: PLOT.height, role: "img", "aria-label": `${yTitle} against ${xTitle}: ${names}` }, ...parts);
}

// What a line covers, as small boxes.
function boxesAlong(path) {
  return path.flatMap(([x, y], index) => {
    const [fromX, fromY] = path[index - 1] ?? [x, y];
    const count = Math.ceil(Math.hypot(x - fromX, y - fromY) / 8) || 1;
    const along = (from, to, at) => to + ((from - to) * at) / count - 4;
    return Array.from({ length: count }, (_, at) => ({ left: along(fromX, x, at), top: along(fromY, y, at), width: 8, height: 8 }));
  });
}

function drawPlot(figure) {
  const element = make("div", "plot");
  element.style.height = `${PLOT.height}px`;
  const series = figure.series.filter(({ points }) => points.length);
  new ResizeObserver(() => {
    if (element.clientWidth && series.length) element.replaceChildren(drawPlotAt(element.clientWidth, { ...figure, series }));
  }).observe(element);
  return element;
}
