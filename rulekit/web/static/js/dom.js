// Building elements. Nothing here parses markup, so text from a user or a file stays text.

/** @type {(selector: string, root?: ParentNode) => any} */
export const $ = (selector, root = document) => root.querySelector(selector);

/** @type {(selector: string) => any[]} */
export const all = (selector) => [...document.querySelectorAll(selector)];

/** An element. `onclick` and the like are listeners, `style` is an object, and null or false leaves a part out. */
export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** Like `el`, for SVG. */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replace an element's children, with the same leniency as `el`. */
export function put(node, ...children) {
  node.replaceChildren(...present(children));
  return node;
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A message of the server's as a sentence. */
export function sentence(text) {
  return capital(text) + (/[.?!…]$/.test(text) ? "" : ".");
}

// A word joiner keeps "7-2" together.
const unbroken = (phrase) => phrase.replaceAll(" ", "\u00a0").replace(/(\d)-(?=\d)/g, "$1-\u2060");

/** Short phrases on one line, which breaks only between them. */
export const phrases = (list) => list.map(unbroken).join("\u00a0· ");

const present = (children) => children.flat(Infinity).filter((child) => child != null && child !== false);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    // The content security policy forbids a style attribute, but not the style object.
    else if (name === "style") for (const [key, part] of Object.entries(value)) node.style.setProperty(key, part);
    else node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...present(children));
  return node;
}
