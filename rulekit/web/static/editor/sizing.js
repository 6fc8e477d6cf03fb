// The ranking's size follows the cards that are dealt: three make no flush in a ranking of five.

import { counted } from "../js/numbers.js";
import { addToRoot, amend, canUndo, childrenOf, draft, family, isEmpty, makeNode, writeAttribute } from "./draft.js";
import { followUp } from "./notice.js";
import { keepingPlace } from "./view.js";

// Fewer cards are not played for straights and flushes, and more make a hand of the usual five.
const SHORT_HANDS = [3, 4];
// The kinds of hand that count with fewer. For a pot these get a ranking too, or the rules would list five-card hands.
const FEW_KINDS = { 1: "high-card", 2: "pair high-card" };

const isMain = (ranking) => (ranking.attributes.name ?? "high").toLowerCase() === "high";

/** The ranking of a game against a dealer, if it has one for hands of fewer than five cards. */
export function shortMainRanking() {
  const main = childrenOf(draft.root, "ranking").find(isMain);
  return family() === "dealer" && main && SHORT_HANDS.includes(Number(main.attributes.size)) ? main : null;
}

/** The attributes of a ranking that is added by hand. Beside one for short hands, it is the usual one of five cards. */
export function freshRanking() {
  if (!shortMainRanking()) return sizeOfAHand();
  const taken = childrenOf(draft.root, "ranking").map(({ attributes }) => attributes.name);
  return { name: taken.includes("five") ? `ranking ${taken.length + 1}` : "five" };
}

function sizeOfAHand() {
  const { handSize } = draft.root.aside;
  if (family() === "pot" && handSize in FEW_KINDS) return { size: String(handSize), categories: FEW_KINDS[handSize] };
  return SHORT_HANDS.includes(handSize) ? { size: String(handSize) } : {};
}

/**
 * Gives the ranking the size of a hand, if an edit has changed that, and says whether the draft changed.
 * A size that someone has typed, or has taken out, is left alone.
 */
export function fitRanking(handSize) {
  const { aside } = draft.root;
  if (handSize === null || handSize === aside.handSize) return false;
  aside.handSize = handSize;
  // A draft that has just been reloaded has had no edit.
  if (!canUndo()) return false;
  const own = childrenOf(draft.root, "ranking").findLast(isMain);
  const { size, categories } = sizeOfAHand();
  if (own?.attributes.size !== aside.givenSize || size === aside.givenSize) return false;
  const resize = () => {
    const ranking = own ?? makeNode({ tag: "ranking" });
    if (!own) addToRoot(ranking);
    if (ranking.attributes.categories === FEW_KINDS[aside.givenSize]) {
      writeAttribute(ranking, "categories", categories ?? "");
    }
    aside.givenSize = size;
    writeAttribute(ranking, "size", size ?? "");
    if (isEmpty(ranking)) draft.root.children.splice(draft.root.children.indexOf(ranking), 1);
  };
  const what = categories ? "" : ", and straights and flushes count";
  const text = size ? `Hands have ${counted(handSize, "card")}, so the hand ranking now has that size${what}.` : "";
  followUp(() => keepingPlace(() => amend(resize)), text);
  return true;
}
