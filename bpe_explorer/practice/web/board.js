// Words with a button in each gap, as ../board.py describes them. The server does all the marking.

var mount = component((root, board) => {
  const { question, words: { layout, cards }, gaps, marked = [], buttons = [], figures = [] } = board;
  if (!root.question) addClicker(root);
  // While the student clicks, the gaps on screen are ahead of the server's.
  const isDrawn = root.question === question && (!board.typed || root.typed === board.typed);
  Object.assign(root, { question, typed: board.typed });
  if (isDrawn) return;
  const part = (name) => root.querySelector(`.${name}`);
  const hadFocus = root.matches(":focus-within");
  const joined = new Set(board.joined);
  // The second click of a double click would land on the next question.
  const sending = (move) => (event) => {
    if (event.detail < 2) root.host.setTriggerValue("move", { question, ...move, joined: [...joined] });
  };

  const view = new LayoutView(layout, "words");
  view.draw({ cards, sought: marked, isNext: marked.length > 0 });
  view.chips[0]?.removeAttribute("tabindex");
  view.chips.forEach((left, position) => {
    const right = view.chips[position + 1];
    if (!right || layout.gaps[position + 1] === BETWEEN_WORDS) return;
    const gap = drawGap(left, right);
    gap.disabled = gaps === "closed";
    if (gaps === "join") toggleOnClick(gap, joined, position + 1, sending({ action: "join" }));
    if (gaps !== "pick") return;
    // A chip stands for the pair that it starts; a word's last chip, for the pair that it ends.
    const endsWord = (layout.gaps[position + 2] ?? BETWEEN_WORDS) === BETWEEN_WORDS;
    for (const target of endsWord ? [gap, left, right] : [gap, left]) {
      target.onclick = sending({ action: "pick", pair: [left.token.id, right.token.id] });
      markOnPointing(target, left, right);
    }
  });
  addRovingFocus(view.element, ".gap", ALL_ARROWS);

  for (const name of ["prompt", "score", "advice"]) part(name).textContent = board[name] ?? "";
  part("board").className = `board panel ${gaps}`;
  part("board").replaceChildren(view.element);
  tellSize(part("board"));
  part("figures").replaceChildren(...figures.map(drawFigure));
  part("buttons").replaceChildren(...buttons.map((button) => drawButton(button, sending)));
  const firstGap = root.querySelector(".gap:enabled");
  if (firstGap) firstGap.tabIndex = 0;
  if (hadFocus) (firstGap ?? root.querySelector(".primary:enabled") ?? part("prompt")).focus({ preventScroll: true });
});

// Page Down, which a presenter's clicker sends, presses a button as Space does. On a projector, both
// go on wherever the focus is.
function addClicker(root) {
  onDocument(root, "keydown", (event) => {
    const [target] = event.composedPath();
    const isOurs = root.contains(target) || (root.closest(".projector") && !target.closest("input, [role=dialog]"));
    if (!isOurs || event.ctrlKey || ![" ", "PageDown"].includes(event.key)) return;
    event.preventDefault();
    (root.contains(target) && target.matches("button") ? target : root.querySelector(".primary"))?.click();
  });
}

// The style makes the words as large as their room allows, from their widths in ems.
function tellSize(board) {
  const widthOf = (word) => 1 + 0.62 * word.textContent.length + 0.9 * word.querySelectorAll(".chip").length;
  const widths = [...board.querySelectorAll(".line")].map(widthOf);
  board.style.setProperty("--widest", Math.min(Math.max(...widths), 24)); // a wider word may wrap
  board.style.setProperty("--side", Math.sqrt(widths.reduce((sum, width) => sum + width, 0)));
}

function drawGap(left, right) {
  const gap = make("button", "gap", "+");
  const tag = left.closest(".line").querySelector(".tag");
  gap.tabIndex = -1;
  gap.ariaLabel = `${left.textContent} + ${right.textContent}${tag ? `, in a word ${tag.textContent}` : ""}`;
  left.after(gap);
  return gap;
}

function drawButton({ action, label, isEnabled, isPrimary }, sending) {
  const button = make("button", isPrimary ? "primary" : "", label);
  return Object.assign(button, { disabled: !isEnabled, onclick: sending({ action }) });
}

function toggleOnClick(gap, joined, position, send) {
  gap.ariaPressed = String(joined.has(position));
  gap.onclick = () => {
    if (!joined.delete(position)) joined.add(position);
    gap.ariaPressed = String(joined.has(position));
    send({ detail: 0 });
  };
}

function markOnPointing(target, left, right) {
  const mark = (isOn) => () => {
    for (const chip of [left, right]) chip.classList.toggle("aimed-at", isOn);
  };
  target.onpointerenter = mark(true);
  target.onfocus = () => target.matches(":focus-visible") && mark(true)();
  target.onpointerleave = target.onblur = mark(false);
}
