// Boards are chosen by name, so the rules that name one follow when it is renamed.

import { boardNames } from "./context.js";
import { draft, edit, walk, words } from "./draft.js";

/** A board's name as one word of a list. */
export const boardWord = (name) => name.replace(/[\s,;]+/g, "-");

const same = (one, other) => boardWord(one).toLowerCase() === boardWord(other).toLowerCase();
const nameOf = (deal) => deal.attributes.board ?? "board";

/** Each attribute that names boards, with its text as it stands. */
const references = () =>
  [...walk(draft.root)].flatMap((node) =>
    (node.tag === "deal" ? [] : ["board", "boards", "on"])
      .filter((name) => node.attributes[name])
      .map((name) => ({ node, name, text: node.attributes[name] })),
  );

function renamed({ name, text }, from, to) {
  if (name !== "boards") return same(text, from) ? to : text;
  if (!words(text).some((word) => same(word, from))) return text;
  return [...new Set(words(text).map((word) => (same(word, from) ? boardWord(to) : word)))].join(" ");
}

/**
 * Makes the references to a deal's board follow its box, once no other deal has the old name. Each letter starts again
 * from how things stood when the box got the focus, since a name that is half typed may be another board's.
 */
export function followRenaming(deal, input) {
  let before = null;
  input.addEventListener("focus", () => (before = { name: nameOf(deal), references: references() }));
  input.addEventListener("input", () => {
    if (!before) return;
    const gone = !boardNames().some((name) => same(name, before.name));
    // The key is that of the box's own edit, so that both are one step to undo.
    edit(`${deal.id}.board`, () => {
      for (const one of before.references)
        one.node.attributes[one.name] = gone ? renamed(one, before.name, nameOf(deal)) : one.text;
    });
  });
  return input;
}
