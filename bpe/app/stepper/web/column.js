// A column of places. Laying one out is a third of a step's work, so the step that is likely to
// come is drawn beforehand on a second face, unseen.

class Column {
  // The face in front has the class `name`.
  constructor(element, name) {
    Object.assign(this, { name, front: make("div", name), spare: make("div", "spare") });
    element.append(this.front, this.spare);
    addRovingFocus(element, `.${name} .chip`, UP_AND_DOWN);
  }

  draw(content) {
    const hadFocus = this.front.matches(":focus-within");
    // A wrong guess costs only time, as the face is then put right.
    const gist = ({ tally } = {}) => `${tally?.sought} ${tally?.summary}`;
    const holds = (face) => gist(face.content) === gist(content);
    if (holds(this.spare) && !holds(this.front)) {
      [this.front, this.spare] = [this.spare, this.front];
      [this.front.className, this.spare.className] = [this.name, "spare"];
    }
    this.fill(this.front, content);
    if (hadFocus && !this.front.matches(":focus-within")) this.front.querySelector("[tabindex='0']")?.focus();
  }

  prepare(content) {
    this.fill(this.spare, content);
    this.spare.firstChild.getBoundingClientRect(); // has it laid out
  }

  fill(face, content) {
    if (Object.keys(content).every((key) => content[key] === face.content?.[key])) return;
    face.content = content;
    const { tally, cards, label, ifEmpty, show } = content;
    if (!tally) return redraw(face, [sketch("p", "empty", ifEmpty)]);
    const subject = tally.sought.length ? [sketchPair(tally.sought, cards)] : [];
    const heading = sketch("h2", "", sketch("span", "label", label), ...subject, sketch("span", "sum", tally.summary));
    const list = tally.rows.length && sketchTally(tally, cards, show, this.name === "made");
    redraw(face, [heading, list || sketch("p", "empty", tally.ifEmpty ?? "")]);
  }
}
