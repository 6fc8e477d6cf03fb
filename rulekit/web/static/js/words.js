// The engine's words for actions, as the page's buttons have them.

import { capital } from "./dom.js";
import { chips } from "./numbers.js";

const LABELS = {
  hit: "Draw",
  insure: "Insure for",
  "bring-in": "Bring in for",
  buy: "Buy a card for",
  double: "Double for",
  split: "Split for",
  replace: "New cards",
  straddle: "Straddle for",
  show: "Show for",
  "run-twice": "Run it twice",
};
// What it is to decline, by the action that is on offer.
const REFUSALS = { switch: "Keep", straddle: "No straddle", "run-twice": "Run it once" };

/** Whether the only choice is to surrender or not, so that to check is to play on. */
export const offersSurrender = (options) =>
  options.length === 2 && ["surrender", "check"].every((name) => options.some((option) => option.name === name));

/** What the button of an option says, where the option takes no amount, cards or words. */
export function plainLabel({ name, cost }, seat, options) {
  if (name === "decline" && Object.hasOwn(REFUSALS, options[0].name)) return REFUSALS[options[0].name];
  if (name === "check" && offersSurrender(options)) return "Play on";
  if (cost === null && ["double", "split"].includes(name)) return `Free ${name}`;
  const label = LABELS[name] ?? capital(name);
  if (cost === null) return label;
  const allIn = ["call", "pay", "straddle", "show"].includes(name) && cost === seat.stack;
  return `${label} ${chips(cost)}${allIn ? " (all in)" : ""}`;
}

/** Whether a raise would be the first bet of its round. */
export const opens = (view) => !view.seats.some((seat) => seat.bet);

/** A hint or a refusal, which holds no player's name, in the words of the buttons. */
export function inButtonWords(text, view) {
  const words = text
    .replace(/\bhit\b/g, "draw")
    .replace(/\b(wager|side-bet)\b/g, "bet")
    .replace(/\breplace\b/g, "new cards")
    .replace(/\bcheck\b/g, offersSurrender(view.options ?? []) ? "play on" : "check");
  if (view.dealer) return words.replace(/\braise to\b/g, "raise");
  return !opens(view) ? words : words.replace(/\braise( to)?\b/g, "bet");
}

/** The text with the cards in view written as they are drawn: `Th` becomes `10♥`. */
export function withSymbols(text, { values, suits }) {
  return text.replace(/[\p{L}\d]+/gu, (word) => {
    const suit = word !== "joker" && Object.hasOwn(values, word) && suits.find(({ letter }) => word.endsWith(letter));
    return suit ? word.slice(0, -suit.letter.length).replace(/^T$/, "10") + suit.symbol : word;
  });
}

/** Why a player in a room is not at the table, in a word; or null. */
export function absenceOf({ bot, left, leaving, away, connected }) {
  if (left || leaving) return left ? "left" : "leaving";
  return bot ? null : away ? "away" : connected ? null : "offline";
}
