// What the draft as a whole says to one of its fields: the names that it may use, and whether it applies at all.

import { attributeOf, childrenOf, draft, family, fieldOf, form, section, walk, words } from "./draft.js";

export const unique = (list) => [...new Set(list.filter(Boolean))];
export const showRank = (rank) => (rank === "T" ? "10" : rank);

/** The draft's nodes of one tag, or else all of them. */
export const allNodes = (tag = null) => [...walk(draft.root)].filter((node) => !tag || node.tag === tag);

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

/** The deck's suits as attributes: the file's own, or else the usual four. */
export function deckSuits() {
  const own = childrenOf(section("deck"), "suit");
  return own.length ? own.map((suit) => suit.attributes) : form.themes[0].suits;
}

/** What a suit is called, given its name, letter or symbol. */
export function suitName(text) {
  const fits = (suit) => [suit.name, suit.letter, suit.symbol].some((one) => one?.toLowerCase() === text.toLowerCase());
  const suit = deckSuits().find(fits);
  return suit?.name ?? suit?.letter ?? text;
}

/** The kinds of hand that every ranking starts with. */
export const usualCategories = () => form.categories.filter((kind) => !form.only_if_listed.includes(kind));

/** Those, and any other that a ranking of the draft lists. */
export function categoriesInPlay() {
  const listed = allNodes("ranking").flatMap((ranking) => words(ranking.attributes.categories));
  return form.categories.filter((kind) => usualCategories().includes(kind) || listed.includes(kind));
}

/** The kinds that a row may ask for. A royal flush is a straight flush, so no ranking need list it. */
export const categoriesForRows = () => [...new Set(["royal-flush", ...categoriesInPlay()])];

/** Each name once, whatever its letter case, as it is first spelt. */
const distinct = (names) =>
  names.filter((name, at) => name && names.findIndex((other) => other?.toLowerCase() === name.toLowerCase()) === at);

export const boardOf = ({ attributes }) => attributes.board ?? (attributes.to === "board" ? "board" : null);
export const boardNames = () => distinct(allNodes("deal").map(boardOf));

/** The name of a board or a deal as one word of a list. */
export const placeWord = (name) => name.replace(/[\s,;/]+/g, "-");

// The places that need no name from the draft, and what a tile calls each.
export const USUAL_PLACES = {
  hand: "player's cards",
  dealer: "dealer's cards",
  "dealer-up": "dealer's up card",
  board: "board",
};

/** The places that have cards in the draft, each as its word. */
export function placesInPlay() {
  const deals = allNodes("deal").map(({ attributes }) => attributes);
  const toDealer = deals.filter(({ to }) => to === "dealer");
  const dealerDraws = hasPoints() && allNodes("dealer").length > 0;
  const places = [
    deals.some(({ to }) => to === "players") && "hand",
    (toDealer.length > 0 || dealerDraws) && "dealer",
    toDealer.some(({ up }) => Number(up) > 0) && "dealer-up",
    ...boardNames().map(placeWord),
    ...deals.map(({ name }) => name && placeWord(name)),
  ];
  return distinct(places.filter(Boolean));
}

/** What the form calls a place. */
export function placeLabel(word) {
  const isIt = (name) => name && placeWord(name).toLowerCase() === word.toLowerCase();
  const deal = allNodes("deal").find(({ attributes }) => isIt(attributes.name))?.attributes.name;
  const usual = Object.hasOwn(USUAL_PLACES, word.toLowerCase()) && USUAL_PLACES[word.toLowerCase()];
  return boardNames().find(isIt) || usual || (deal ? `${deal} deal` : word);
}

/** The words of each alternative in a list of places. A name that is typed with spaces becomes one word. */
export function alternativesOf(text) {
  const known = placesInPlay().map((place) => place.toLowerCase());
  const placesOf = (alternative) => {
    const left = alternative.split(/[\s,;+&]+/).filter(Boolean);
    const places = [];
    while (left.length) {
      const last = left.findLastIndex((_, at) => known.includes(hyphenated(left, at + 1).toLowerCase()));
      places.push(hyphenated(left.splice(0, Math.max(last, 0) + 1)));
    }
    return places.filter((place) => place.toLowerCase() !== "and");
  };
  return text
    .split(/[/|]|\sor\s/i)
    .map(placesOf)
    .filter((places) => places.length > 0);
}

const hyphenated = (list, count = list.length) => list.slice(0, count).join("-");

export const wagerName = ({ attributes }) => attributes.name ?? attributes.on ?? "Wager";
export const stakeNames = () =>
  distinct([...allNodes("wager").map(wagerName), ...allNodes("raise").map(({ attributes }) => attributes.stake)]);

export const sideBetNames = () => allNodes("side-bet").map(({ attributes }) => attributes.name ?? "Side bet");

export const hasPoints = () => family() === "dealer" && Boolean(section("points"));
const totalsWrap = () => hasPoints() && Boolean(section("points").attributes.modulo);
export const hasTarget = () =>
  hasPoints() && !totalsWrap() && section("points").attributes.target?.toLowerCase() !== "none";
export const firstWager = () => childrenOf(section("play"), "wager")[0];

/** Whether a step is one that a trigger runs for one player. */
export const inTrigger = (node) => childrenOf(draft.root, "on-up").some((trigger) => trigger.children.includes(node));

/** The help for an element or one of its fields, in the words that fit the node's place. */
export const helpOf = (spec, node) => (inTrigger(node) && spec.doc_for_one) || spec.doc;

export const WILD_KINDS = ["cards", "follows", "board", "lowest"];
export const wildKind = (node) => WILD_KINDS.findLast((name) => name in node.attributes) ?? "cards";

/** A term of the betting, as it is in each round that a node bears on. */
function terms(node, name) {
  const usual = section("betting").attributes[name];
  return node.tag === "bet"
    ? [node.attributes[name] ?? usual]
    : [usual, ...allNodes("bet").map((bet) => bet.attributes[name])];
}

const isBetting = ({ tag }) => tag === "bet" || tag === "brag";
const toPlayersForAPot = (node) => family() === "pot" && node.attributes.to === "players" && !inTrigger(node);

/** Whether blinds or a bring-in open a betting round, whatever the cards are. */
function hasForcedOpening(bet) {
  const steps = allNodes().filter(({ tag }) => tag === "bet" || tag === "blinds");
  const bringIn = terms(bet, "bring-in").some((amount) => amount && amount !== "0");
  return bringIn || steps[steps.indexOf(bet) - 1]?.tag === "blinds";
}

function hasBoardAfterBetting() {
  const steps = [...walk(section("play"))];
  const lastToBoard = steps.findLastIndex(({ tag, attributes }) => tag === "deal" && attributes.to === "board");
  return steps.some((step, at) => isBetting(step) && at < lastToBoard);
}

function mayGoUnclaimed() {
  const hasCondition = ({ attributes }) => attributes.qualifier || attributes.suit || attributes.facing;
  return allNodes("stay").length > 0 || allNodes("declare").length > 0 || allNodes("share").some(hasCondition);
}

/** Whether the lowest hand wins by a ranking. One of the draft's own may take that from an earlier one. */
export function isLowRanking(name, rankings = allNodes("ranking")) {
  const at = rankings.findLastIndex(
    ({ attributes }) => (attributes.name ?? "high").toLowerCase() === name.toLowerCase(),
  );
  if (at < 0 && form.rankings.includes(name.toLowerCase())) return form.low_rankings.includes(name.toLowerCase());
  if (at < 0) return name.toLowerCase() !== "high" && isLowRanking("high", rankings);
  const { best, like = name } = rankings[at].attributes;
  return best ? best === "low" : isLowRanking(like, rankings.slice(0, at));
}

// The keys are the values of NEEDS in wording.py.
const CASES = {
  points: hasPoints,
  target: hasTarget,
  "no target": () => !hasTarget(),
  "no wrapping": () => !totalsWrap(),
  "no points": () => !hasPoints(),
  "to a board": (node) => node.attributes.to === "board",
  "first wager": (node) => node === firstWager(),
  "later wager": (node) => node !== firstWager(),
  "chosen stake": (node) => !node.attributes.times,
  "several stakes": (node) =>
    stakeNames().length > 1 && !allNodes("side-bet").some((bet) => bet.children.includes(node)),
  "to players for a pot": toPlayersForAPot,
  "to all for a pot": (node) => toPlayersForAPot(node) && node.attributes.replace !== "true",
  "this kind of wild": (node, name) => name === wildKind(node),
  boards: () => boardNames().length > 0,
  "no other choice of cards": ({ attributes }) => !attributes.of && !attributes.first,
  "set hands": () => allNodes("set").length > 0,
  "no declaration": () => allNodes("declare").length === 0,
  "best hand opens": (node) => terms(node, "opener").includes("best-hand"),
  "capped raises": (node) => terms(node, "raises").some(Boolean),
  "no forced opening": (node) => !hasForcedOpening(node),
  "betting rounds": () => allNodes("bet").length > 0 || !allNodes().some(({ tag }) => tag === "brag" || tag === "stay"),
  "pot may go unclaimed": mayGoUnclaimed,
  "losers pay": (node) => "losers-pay" in node.attributes,
  "board after betting": hasBoardAfterBetting,
};

/** Whether a field of a node, or an element that could be added, has any use in the game as it stands. */
export const applies = ({ needs, name = "" }, node = null) => !needs || CASES[needs](node, name);

/** Whether a field has the only value that it could, so that there is nothing to choose. */
export const isSettled = (node, { name }) =>
  (node.tag === "deal" && name === "to" && node.attributes.to === "players" && inTrigger(node)) ||
  (node.tag === "wild" && name === "lowest" && node.attributes.lowest === "down");
