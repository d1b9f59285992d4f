// Practice: words with a button in each gap. The server marks the guess.

function mountBoard({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".bpe");
  const { question, prompt, board, verdict } = JSON.parse(new TextDecoder().decode(data));
  if (root.question === question) return;
  root.question = question;
  const area = root.querySelector(".board");
  const hadFocus = area.matches(":focus-within");
  const heading = root.querySelector(".prompt");
  heading.textContent = prompt;
  root.querySelector(".verdict").replaceChildren(...(verdict ? [FIGURES.lines(verdict)] : []));
  root.querySelector(".note").textContent = board.note;

  const view = new SheetView(board.sheet, "words");
  view.draw({ cards: board.cards });
  view.chips[0]?.removeAttribute("tabindex");
  view.chips.forEach((left, position) => {
    const right = view.chips[position + 1];
    if (!board.isOpen || !right || board.sheet.gaps[position + 1] === BETWEEN_WORDS) return;
    const button = make("button", "gap", "+");
    button.tabIndex = -1;
    const count = left.closest(".line").querySelector(".tag").textContent;
    button.ariaLabel = `${left.textContent} + ${right.textContent}, in a word ${count}`;
    const guess = () => setTriggerValue("guess", { question, pair: [left.token.id, right.token.id] });
    const point = (isOn) => () => {
      left.classList.toggle("pair-left", isOn);
      right.classList.toggle("pair-right", isOn);
    };
    // A chip stands for the pair that it starts; a word's last chip, for the pair that it ends.
    const endsWord = (board.sheet.gaps[position + 2] ?? BETWEEN_WORDS) === BETWEEN_WORDS;
    for (const target of endsWord ? [button, left, right] : [button, left]) {
      target.onclick = guess;
      target.onpointerenter = target.onfocus = point(true);
      target.onpointerleave = target.onblur = point(false);
    }
    left.after(button);
  });
  addRovingFocus(view.element, ".gap", ALL_ARROWS);
  area.replaceChildren(view.element);
  const first = area.querySelector(".gap");
  if (first) first.tabIndex = 0;
  if (hadFocus) (first ?? heading).focus({ preventScroll: true });
}
