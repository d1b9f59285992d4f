// Elements, made once or drawn again and again. Text reaches the page only as text nodes.
// The scripts in this folder are joined by ../bundles.py and share one scope.

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  if (children.length) element.append(...children);
  return element;
}

// What an element is to be. It may be given `attributes`, a `token` to stand for, and a
// `key` by which it keeps its node when it moves among its siblings.
const sketch = (tag, className, ...children) => ({ tag, className, children });

// Makes the children of `parent` match these sketches and strings, with the nodes that it has.
// Most of a new node's cost is its style and its box, and an old one has both.
function redraw(parent, sketches) {
  const slots = (parent.slots ??= []);
  sketches.forEach((wanted, at) => {
    const fits = ({ shown }) => shown.tag === wanted.tag && shown.key === wanted.key;
    // Whatever stands between here and a key's node has gone, or is made again further on.
    const ahead = wanted.key ? slots.findIndex(fits) - at : 0;
    if (ahead > 0) for (const { node } of slots.splice(at, ahead)) node.remove();
    const slot = slots[at];
    if (slot && fits(slot)) {
      update(slot.node, wanted, slot.shown);
      slot.shown = wanted;
    } else {
      slots.splice(at, 0, { node: parent.insertBefore(build(wanted), slot?.node ?? null), shown: wanted });
    }
  });
  while (slots.length > sketches.length) slots.pop().node.remove();
}

function build(wanted) {
  if (!wanted.tag) return new Text(wanted);
  const element = document.createElement(wanted.tag);
  update(element, wanted, { className: "" });
  return element;
}

function update(node, wanted, shown) {
  const { tag, className, attributes, token, children } = wanted;
  if (!tag) return wanted === shown || (node.data = wanted);
  if (className !== shown.className) node.className = className;
  for (const name in shown.attributes) if (attributes?.[name] === undefined) node.removeAttribute(name);
  for (const name in attributes) if (attributes[name] !== undefined && attributes[name] !== shown.attributes?.[name]) node.setAttribute(name, attributes[name]);
  if (token !== shown.token) node.token = token;
  redraw(node, children);
  if (token) nameChip(node);
  else if (shown.token) for (const name of ["role", "aria-label", "aria-roledescription"]) node.removeAttribute(name);
}
