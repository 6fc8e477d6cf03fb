// One line about each card of the form. An element with no sentence here lists the values that it sets.

import {
  alternativesOf,
  hasPoints,
  hasTarget,
  inTrigger,
  placeLabel,
  showRank,
  suitName,
  wildKind,
} from "./context.js";
import { attributeOf, childrenOf, section, specOf, words } from "./draft.js";

export const spoken = (keyword) => keyword.replaceAll("-", " ");

const cards = (count) => `${count} card${count === "1" ? "" : "s"}`;
const joined = (parts) => parts.filter(Boolean).join(", ");

// Words for a flag that is true and one that is false, where its label and "not" do not make them.
const FLAGS = {
  "dealer-qualifies": ["the dealer qualifies", "the dealer does not qualify"],
  "dealer-blackjack": ["dealer blackjack", "no dealer blackjack"],
  raised: ["raised", "not raised"],
};
// These values speak for themselves.
const UNLABELLED = ["category", "result"];

const placesText = (text) =>
  alternativesOf(text)
    .map((places) => places.map(placeLabel).join(" + "))
    .join(" or ");

const CHOICES_OF_CARDS = {
  of: (text) => `of ${placesText(text)}`,
  first: (count) => (count === "1" ? "first card" : `first ${count} cards`),
  against: (text) => `against ${placesText(text)}`,
};
const whichCards = (node) => joined(setValues(node, (field) => field.name in CHOICES_OF_CARDS));

/** The values that a node gives to some of its fields, each in a few words. */
export function setValues(node, wanted) {
  return specOf(node)
    .fields.filter((field) => field.name in node.attributes && field.name !== "name" && wanted(field))
    .map((field) => {
      const [label, value] = [field.label.toLowerCase(), node.attributes[field.name]];
      if (field.type === "flag") return (FLAGS[field.name] ?? [label, `not ${label}`])[value === "true" ? 0 : 1];
      if (field.name in CHOICES_OF_CARDS) return CHOICES_OF_CARDS[field.name](value);
      const text = field.choices.length ? words(value).map(spoken).join(" / ") : value;
      return UNLABELLED.includes(field.name) ? text : `${field.name === "rank" ? "rank" : label} ${text}`;
    });
}

function conditions(node) {
  const ands = node.children.filter((child) => child.tag === "and");
  const given = [node, ...ands].map(ownConditions).filter(Boolean).join(", and ");
  return given && `when ${given}`;
}

function ownConditions(node) {
  const given = joined(setValues(node, (field) => field.condition));
  return given && whichCards(node) ? `${given} (${whichCards(node)})` : given;
}

function stakes(value) {
  if (value("min") && value("max")) return `${value("min")} to ${value("max")} chips`;
  if (value("min") || value("max")) return value("min") ? `at least ${value("min")}` : `at most ${value("max")}`;
  return "any stake";
}

const backing = (value) => value("on") && `on ${value("on")}`;
const multiple = (times) => (times === "1" ? "as much as the first wager" : `${times} times the first wager`);
const counted = (node, tag, noun) => {
  const count = node.children.filter((child) => !tag || child.tag === tag).length;
  return count > 0 && `${count} ${noun}${count === 1 ? "" : "s"}`;
};
const row = (value, node) =>
  [value("stake") && `${value("stake")}:`, value("odds"), conditions(node) || "always"].filter(Boolean).join(" ");

const oneOf = (text) => words(text).map(showRank).join(" or ") || "?";
const taking = (value) => [
  value("hole-cards") && `${value("hole-cards")} own`,
  value("board-cards") && `${value("board-cards")} from the board`,
];

const RANK_NAMES = { J: "jack", Q: "queen", K: "king", A: "ace" };
const rankName = (rank) => RANK_NAMES[rank.toUpperCase()] ?? showRank(rank);

/** A least hand, such as `pair J`, in words. */
function leastHand(text) {
  const [kind = "", ...ranks] = words(text);
  if (ranks.length === 1 && kind === "pair") return `a pair of ${rankName(ranks[0])}s or better`;
  if (ranks.length === 1 && kind === "high-card") return `${rankName(ranks[0])} high or better`;
  return `${[spoken(kind), ...ranks.map(showRank)].join(" ")} or better`;
}

/** What it takes to open a betting round, and what follows if nobody does, where the round says. */
export function openingTerms({ attributes }) {
  return [
    attributes["opens-with"] && `opens with ${leastHand(attributes["opens-with"])}`,
    attributes.unopened === "carry" && "pot carried over if nobody opens",
  ].filter(Boolean);
}

function losersPay(value) {
  const price = value("losers-pay").toLowerCase() === "pot" ? "match the pot" : `pay ${value("losers-pay")}`;
  return joined([`losers ${price}`, value("max-loss") && `up to ${value("max-loss")}`]);
}

const WILDS = {
  cards: (value) => words(value("cards")).map(showRank).join(" "),
  follows: (value) => `the rank that follows the latest up ${oneOf(value("follows"))}`,
  board: (value) => `the ranks on the ${value("board") === "board" ? "" : `${value("board") || "?"} `}board`,
  lowest: () => "each hand's lowest down rank",
};
const OPENERS = {
  "lowest-card": "lowest card opens",
  "highest-card": "highest card opens",
  "best-hand": "best hand opens",
};
const FACINGS = ["down", "blind", "outward", "up"];
const SENTENCES = {
  deal(value, node) {
    const dealt = FACINGS.filter((way) => value(way) !== "0").map((way) => `${value(way)} ${way}`);
    const board = value("board") ? `the ${value("board")} board` : "the board";
    const players = inTrigger(node) ? "that player" : "each player";
    const to = { players, dealer: "the dealer", board }[value("to")] ?? "nobody";
    return joined([
      value("burn") !== "0" && `burn ${value("burn")}`,
      `${dealt.join(" and ") || "no cards"} to ${to}`,
      value("replace") === "true" && "in place of those held",
      value("if-short") && "shared if the deck runs short",
      node.children.length > 0 && `only in ${counted(node, "when", "case")}`,
    ]);
  },
  bet(value, node) {
    const term = (name) => value(name) || attributeOf(section("betting"), name);
    return joined([
      term("limit") === "fixed" ? "fixed limit" : spoken(term("limit") || "no-limit"),
      term("size") && `${term("limit") === "fixed" ? "bets of" : "bets from"} ${term("size")}`,
      OPENERS[term("opener")],
      term("opener") === "best-hand" && term("opener-ties") === "suit" && "ties by suit",
      term("raises") && term("cap-heads-up") === "false" && "no cap between two",
      term("bring-in") && `bring-in ${term("bring-in")}`,
      ...openingTerms(node),
    ]);
  },
  brag: (value) =>
    joined([
      value("max-stake") ? `stakes of ${value("stake")} to ${value("max-stake")}` : `stakes from ${value("stake")}`,
      value("max-pot") && `until the pot holds ${value("max-pot")}`,
      value("show-price") !== "1" && `a show costs ${value("show-price")} bets`,
    ]),
  stay: () => "each player chooses in secret, and all are told at once",
  ante: (value) => (value("amounts") ? `${value("amounts")} by seat` : `${value("amount") || "nothing"} from everyone`),
  blinds: (value) =>
    joined([
      words(value("amounts")).join(" / "),
      value("straddle") !== "0" && `optional straddle of ${value("straddle")}`,
    ]),
  draw: (value) =>
    joined([
      value("max") ? `replace up to ${cards(value("max"))}` : "replace any cards",
      value("min") !== "0" && `at least ${value("min")}`,
      value("price") !== "0" &&
        (words(value("price")).length > 1 ? `for ${words(value("price")).join(" / ")}` : `${value("price")} each`),
    ]),
  discard: (value) => `throw away ${cards(value("count"))}`,
  buy: (value) => `up to ${cards(value("max"))}, for ${value("price") || "?"} each`,
  pass: (value) => `${cards(value("count"))} to the ${value("to")}`,
  expose: (value) => `${cards(value("count"))} of each player's choice`,
  declare: () => "each player chooses shares of the pot, in secret",
  "pay-or-fold": (value) =>
    `${value("price").toLowerCase() === "pot" ? "match the pot" : `pay ${value("price") || "?"}`} or fold`,
  "on-up": (value, node) => {
    const steps = node.children.map((step) => (step.tag === "buy" ? "buy " : "") + summary(step));
    return `an up ${oneOf(value("cards"))}: ${steps.join("; then ") || "no steps yet"}`;
  },
  showdown: (value, node) =>
    [
      childrenOf(node, "share").map(summary).join("; ") || "the best high hand wins",
      value("odd-chips") === "suit" && "odd chips by suit",
      value("losers-pay") && losersPay(value),
      value("unclaimed") === "carry" && "an unclaimed pot is carried over",
      value("runs") === "2" && "may be run twice",
      value("muck") === "true" && "beaten hands are mucked",
      ...childrenOf(node, "bounty").map((bounty) => `a bounty of ${summary(bounty)}`),
    ]
      .filter(Boolean)
      .join("; "),
  bounty: (value) =>
    `${value("amount") || "?"} from each player for winning with ${words(value("holding")).map(showRank).join("-") || "?"}`,
  using: (value) => joined([words(value("boards")).join(" + "), ...taking(value)]) || "any cards",
  share: (value, node) =>
    joined([
      `best ${value("ranking")} hand`,
      (value("suit") || value("facing")) &&
        `only ${value("facing") && `${value("facing")} `}${value("suit") ? suitName(value("suit")) : "cards"}`,
      ...taking(value),
      value("board") && `${value("board")} board`,
      node.children.length > 0 && `using ${node.children.map(summary).join(" or ")}`,
      value("qualifier") && leastHand(value("qualifier")),
    ]),
  repeat: (value, node) =>
    joined([counted(node, null, "step") || "no steps yet", value("max") && `at most ${value("max")} times`]),
  until: (_, node) => conditions(node) || "no condition yet",
  and: (_, node) => ownConditions(node) || "no condition yet",
  set: (_, node) => `into ${node.children.map((part) => attributeOf(part, "cards") || "?").join(" + ") || "no"} cards`,
  when: (_, node) => conditions(node) || "always",
  wager: (value, node) =>
    joined([
      value("times") ? multiple(value("times")) : stakes(value),
      backing(value),
      whichCards(node),
      value("hands") !== "1" && `on each of ${value("hands")} hands`,
    ]),
  "side-bet": (value, node) =>
    joined([
      stakes(value),
      backing(value),
      whichCards(node),
      `pays ${node.children.map((pay) => attributeOf(pay, "odds")).join(" / ")}`,
    ]),
  insurance: (value) => `pays ${value("pays")}`,
  peek: () => "a dealer blackjack ends the round",
  switch: () => "swap the second cards of two hands",
  turn: (_, node) =>
    joined([...new Set(node.children.map((move) => specOf(move).label.toLowerCase())), conditions(node)]),
  raise: (value, node) =>
    joined([multiple(value("times")), value("stake") && `on ${value("stake")}`, conditions(node) || whichCards(node)]),
  split: (value, node) =>
    joined([
      `to ${value("hands")} hands`,
      value("one-card") === "true" && "one card each",
      value("free") === "true" && "paid for by the house",
      conditions(node),
    ]),
  dealer(value) {
    if (!hasPoints()) return value("qualifies") ? `qualifies with ${spoken(value("qualifies"))}` : "shows the cards";
    return joined([
      `stands on ${value("stands-on")}`,
      value("hits-soft") === "true" && `hits soft ${value("stands-on")}`,
    ]);
  },
  settle: (value, node) =>
    joined([
      hasTarget() && `blackjack pays ${value("blackjack-pays")}`,
      value("ties") === "push" ? "ties push" : `the ${value("ties")} wins ties`,
      counted(node, "pay", "pay row"),
      counted(node, "bonus", "bonus row"),
    ]),
  pay: row,
  bonus: row,
  value: (value) => `${value("cards") || "no cards"} worth ${words(value("worth")).join(" or ") || "?"}`,
  suit: (value) => joined([value("symbol"), value("color"), value("letter") && `letter ${value("letter")}`]),
  wild: (value, node) => `${WILDS[wildKind(node)](value)}, as ${value("as") === "bug" ? "the bug" : "any card"}`,
};

export function summary(node) {
  const sentence = SENTENCES[node.tag];
  if (sentence) return sentence((name) => attributeOf(node, name), node);
  const own = setValues(node, (field) => !field.condition && !(field.name in CHOICES_OF_CARDS));
  return joined([...own, conditions(node)]);
}
