// What the draft as a whole says to one of its fields: the names that it may use, and whether it applies at all.

import { attributeOf, childrenOf, draft, family, fieldOf, section, walk, words } from "./draft.js";

export const unique = (list) => [...new Set(list.filter(Boolean))];
export const showRank = (rank) => (rank === "T" ? "10" : rank);

const all = (tag) => [...walk(draft.root)].filter((node) => node.tag === tag);
const NUMERALS = Array.from({ length: 100 }, (_, number) => (number === 10 ? "T" : String(number)));

/** A list with each range, such as J-A, spelt out by the first of some orders that has both its ends. */
function spread(text, orders) {
  return words(text?.replace(/ *[-–] */g, "-")).flatMap((word) => {
    const ends = word.split("-").map((end) => showRank(end.toUpperCase()));
    for (const order of ends.length === 2 ? orders : []) {
      const [from, to] = ends.map((end) => order.findIndex((rank) => showRank(rank.toUpperCase()) === end));
      if (from >= 0 && to > from) return order.slice(from, to + 1);
    }
    return [word];
  });
}

const usualRanks = () => words(fieldOf({ tag: "deck" }, "ranks").default);

/** The ranks of a deck whose list is this text. */
export const ownRanks = (text) => spread(text, [usualRanks(), NUMERALS]);
export const deckRanks = () => unique(ownRanks(attributeOf(section("deck"), "ranks")));

/** The ranks or cards that any other list names. */
export const namedRanks = (text) => spread(text, [deckRanks(), usualRanks()]);

/** Each name once, whatever its letter case, as it is first spelt. */
const distinct = (names) =>
  names.filter((name, at) => name && names.findIndex((other) => other?.toLowerCase() === name.toLowerCase()) === at);

export const boardNames = () =>
  distinct(all("deal").map(({ attributes }) => attributes.board ?? (attributes.to === "board" ? "board" : null)));

export const stakeNames = () =>
  distinct([
    ...all("wager").map(({ attributes }) => attributes.name ?? attributes.on ?? "Wager"),
    ...all("raise").map(({ attributes }) => attributes.stake),
  ]);

export const sideBetNames = () => all("side-bet").map(({ attributes }) => attributes.name ?? "Side bet");

export const hasPoints = () => family() === "dealer" && Boolean(section("points"));
export const hasTarget = () => hasPoints() && !section("points").attributes.modulo;
export const firstWager = () => childrenOf(section("play"), "wager")[0];

// The keys are the values of NEEDS in wording.py.
const CASES = {
  points: hasPoints,
  target: hasTarget,
  "no points": () => !hasPoints(),
  "to a board": (node) => node.attributes.to === "board",
  "first wager": (node) => node === firstWager(),
  "later wager": (node) => node !== firstWager(),
  "chosen stake": (node) => !node.attributes.times,
  "several stakes": (node) => stakeNames().length > 1 && !all("side-bet").some((bet) => bet.children.includes(node)),
};

/** Whether a field of a node, or an element that could be added, has any use in the game as it stands. */
export const applies = ({ needs }, node = null) => !needs || CASES[needs](node);
