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

const tag = (style, text) => html('span', {class: 'tag ' + style}, text);

/** Some text to paste elsewhere, with a button that copies it. */
function copyable(node, name) {
  async function copy() {
    try {
      await navigator.clipboard.writeText(node.textContent);
      button.textContent = 'Copied';
    } catch {
      // A page that is served over plain HTTP has no clipboard.
      getSelection().selectAllChildren(node);
      button.textContent = 'Selected';
    }
    setTimeout(() => button.textContent = 'Copy', 2000);
  }
  const button = html('button', {type: 'button', 'aria-label': 'Copy ' + name, click: copy}, 'Copy');
  return html('div', {class: 'copyable'}, node, button);
}

/** How far a key moves the selection in a list, if it does. */
function movement(key, page, length) {
  if (key.ctrlKey || key.metaKey || key.altKey) return undefined;
  return {ArrowDown: 1, j: 1, ArrowUp: -1, k: -1, PageDown: page, PageUp: -page, Home: -length, End: length}[key.key];
}
