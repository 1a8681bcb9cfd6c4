// Makes elements. A string among the children becomes a text node, so data is never read as markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) node.append(child);
  }
  return node;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

function table(headings, rows, attributes = {}) {
  return html('table', attributes,
    html('thead', {}, html('tr', {}, headings.map(heading => html('th', {scope: 'col'}, heading)))),
    html('tbody', {}, rows.map(row => row instanceof Node ? row : html('tr', {}, row.map(cell => html('td', {}, cell))))));
}

// Cut off and not rounded, as on the console.
const seconds = time => (Math.floor(time * 1000 + 1e-6) / 1000).toFixed(3) + 's';

const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** The index of the first item of a sorted list whose key is at least the wanted one. */
function firstFrom(items, wanted, key) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (key(items[middle]) < wanted) low = middle + 1;
    else high = middle;
  }
  return low;
}
