// A file's XML, written here when the server cannot do it, and handed to the browser to save.

import { el } from "../js/dom.js";

const ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

const plain = (text) => text.replace(/(?![\n\t])\p{Cc}/gu, " ");
const escaped = (text) => plain(text).replace(/[&<>"]/g, (sign) => ESCAPES[sign]);
const comment = (note) =>
  note.trim()
    ? [
        `<!-- ${plain(note)
          .trim()
          .replace(/-(?=-)/g, "- ")} -->`,
      ]
    : [];

function lines({ tag, attributes, text, note, endnote, children }) {
  const opening =
    tag +
    Object.entries(attributes)
      .map(([name, value]) => ` ${name}="${escaped(value)}"`)
      .join("");
  const inside = [...children.flatMap(lines), ...comment(endnote)].map((line) => `  ${line}`);
  if (inside.length) return [...comment(note), `<${opening}>${escaped(text)}`, ...inside, `</${tag}>`];
  return [...comment(note), text ? `<${opening}>${escaped(text)}</${tag}>` : `<${opening}/>`];
}

/** The file of a tree, with each value as it was typed. */
export const toXml = (root) => ['<?xml version="1.0" encoding="UTF-8"?>', ...lines(root), ""].join("\n");

export function offerFile(name, text, ending = ".xml", type = "application/xml") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  el("a", { href, download: name.replace(/\.xml$/i, "") + ending }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
