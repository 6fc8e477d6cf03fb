// One playing card. Its width is the CSS variable --card.

import { jester, picture, pip } from "./artwork.js";
import { el, svg } from "./dom.js";
import { binary } from "./numbers.js";

const INKS = {
  black: "#1d1b22",
  red: "#c41e2a",
  green: "#1a7a3c",
  blue: "#1c55b5",
  orange: "#c65f00",
  purple: "#6f2da8",
  yellow: "#a08400",
  gold: "#9a7410",
  brown: "#74441c",
  pink: "#cf3d84",
  teal: "#0c7876",
  cyan: "#0a86a3",
  magenta: "#b51bab",
  gray: "#5d6168",
  silver: "#757c86",
  white: "#858585",
};
const RANK_NAMES = new Map([
  ["A", "ace"],
  ["K", "king"],
  ["Q", "queen"],
  ["J", "jack"],
  ["T", "10"],
]);

/**
 * A card such as "As", "joker" or "??" (face down), in a deck with these `suits`.
 * With `values`, it shows those numbers in binary and not its rank.
 */
export function drawCard(card, { suits, values = null, wild = false }) {
  const shell = { class: "card", "data-card": card, role: "img" };
  if (card === "??") return el("span", { ...shell, class: "card back", "aria-label": "face-down card" });
  const { name, color, parts } = card === "joker" ? joker(values) : suited(card, suits, values);
  return el(
    "span",
    { ...shell, "data-wild": wild, "aria-label": name + (wild ? ", wild" : ""), style: { color: ink(color) } },
    svg("svg", { viewBox: "0 0 100 140", "aria-hidden": "true" }, parts, wild && wildMark()),
  );
}

function suited(card, suits, values) {
  const letters = [...card];
  const letter = letters.pop();
  const rank = letters.join("");
  const suit = suits.find((each) => each.letter === letter) ?? {};
  const symbol = suit.symbol || letter;
  const named = (what) => ({ name: `${what} of ${suit.name || letter}`, color: suit.color });
  if (values?.length) {
    const parts = [bits(values), pip(symbol, 62, 104, 40), svg("g", { class: "fine" }, pip(symbol, 14, 124, 15))];
    return { ...named(values.map(binary).join(" or ")), parts };
  }
  const text = rank === "T" ? "10" : rank;
  const index = (x, y, size, room) =>
    svg("text", { x, y, class: "index", "font-size": size, ...squeeze(text, size, room) }, text);
  const long = [...text].length > 2;
  const mark = () =>
    long ? [pip(symbol, 13, 14, 15), spine(text, 13, 25, 20, 12)] : [index(13, 17, 25, 21), pip(symbol, 13, 38, 15)];
  const large = long
    ? [pip(symbol, 20, 17, 24), spine(text, 21, 32, 34, 22)]
    : [index(23, 27, 48, 39), pip(symbol, 23, 66, 29)];
  const corner = (transform) => svg("g", { transform }, mark());
  const parts = [
    svg("g", { class: "fine" }, corner(null), corner("rotate(180 50 70)"), picture(rank, symbol)),
    svg("g", { class: "bold" }, large, pip(symbol, long ? 68 : 64, 105, 48)),
  ];
  return { ...named(RANK_NAMES.get(rank) ?? rank), parts };
}

function joker(values) {
  const word = [..."JOKER"].map((letter, at) =>
    svg("text", { x: 11, y: 14 + at * 14, class: "index", "font-size": 15 }, letter),
  );
  const parts = values?.length
    ? [svg("g", { transform: "translate(30 60) scale(.6)" }, jester()), bits(values)]
    : [word, jester()];
  return { name: "joker", color: "purple", parts };
}

function bits(values) {
  const step = Math.min(34, 72 / values.length);
  return values
    .map(binary)
    .map((text, at) =>
      svg("text", { x: 50, y: 26 + at * step, class: "bits", "font-size": Math.min(step, 144 / text.length) }, text),
    );
}

/** A long rank, down the edge that shows in a fan. It shrinks to fit above the wild mark, and at `least` is cut short. */
function spine(text, x, y, most, least) {
  const letters = [...text];
  const width = (some) =>
    some.reduce(
      (sum, letter) => sum + (/[ijlftr]/.test(letter) ? 0.36 : /[a-ln-vx-z0-9]/.test(letter) ? 0.54 : 0.9),
      0,
    );
  const room = 120 - y;
  while (width(letters) * least > room) letters.splice(-2, 2, "…");
  const size = Math.min(most, room / width(letters));
  return svg(
    "text",
    { transform: `translate(${x} ${y}) rotate(90)`, class: "index spine", "font-size": size },
    letters.join(""),
  );
}

function squeeze(text, size, room) {
  return text.length * size * 0.6 > room && text.length > 1
    ? { textLength: room, lengthAdjust: "spacingAndGlyphs" }
    : {};
}

function wildMark() {
  return svg(
    "g",
    { class: "wild" },
    svg("rect", { x: 3, y: 120, width: 50, height: 17, rx: 6 }),
    svg("text", { x: 28, y: 129 }, "WILD"),
  );
}

/** The ink for a suit's colour, darkened where it would not show on paper. */
function ink(color = "black") {
  if (!/^#[0-9a-f]{6}$/i.test(color)) return INKS[color] ?? INKS.black;
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  const dim = Math.min(1, 150 / (0.3 * red + 0.59 * green + 0.11 * blue));
  return `rgb(${[red, green, blue].map((part) => Math.round(part * dim)).join(" ")})`;
}
