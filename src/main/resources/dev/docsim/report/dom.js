// Everything is built from nodes, never from markup, so that a string is always text.

const isContent = child => child !== null && child !== undefined && child !== false && child !== '';

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) node.addEventListener(name.slice(2), value);
    else if (value !== null && value !== false) node.setAttribute(name, value);
  }
  children.flat(Infinity).filter(isContent).forEach(child => node.append(child));
  return node;
}

function replace(node, ...children) {
  node.replaceChildren();
  return fill(node, {}, children);
}

const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
const quiet = (...children) => html('p', { class: 'quiet' }, children);
const number = (...children) => html('span', { class: 'number' }, children);
const section = (id, title, ...children) => html('section', { id }, html('h2', {}, title), children);
const wide = node => fill(node, { class: 'wide' }, []);

const count = value => value.toLocaleString('en');
const plural = (value, noun, nouns = `${noun}s`) => `${count(value)} ${value === 1 ? noun : nouns}`;
const sum = values => values.reduce((a, b) => a + b, 0);
const shorten = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);

/** Scores come in millionths. An undefined one is null, or the lowest 32-bit integer. */
const ONE = 1e6;
const isScore = score => typeof score === 'number' && score >= -ONE;
const decimal = score => (isScore(score) ? (score / ONE).toFixed(3) : '–');

function table(head, rows) {
  return html('div', { class: 'scroll' }, html('table', {},
    html('thead', {}, html('tr', {}, head.map(cell => html('th', { scope: 'col' }, cell)))),
    html('tbody', {}, rows.map(row => html('tr', {}, row.map(cell => html('td', {}, cell)))))));
}

/** Each span is [from, to, class], on a scale from 0 to 1. */
function bar(...spans) {
  return html('span', { class: 'bar', 'aria-hidden': true }, spans.map(([from, to, kind]) =>
    html('i', { class: kind ?? null, style: `left: ${100 * from}%; width: ${100 * (to - from)}%` })));
}
