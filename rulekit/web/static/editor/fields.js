// One attribute of the form: its label, the control for its type, its help and its problems.

import { el } from "../js/dom.js";
import {
  applies,
  boardNames,
  categoriesForRows,
  categoriesInPlay,
  deckRanks,
  deckSuits,
  helpOf,
  isLowRanking,
  isSettled,
  namedRanks,
  ownRanks,
  showRank,
  stakeNames,
  suitName,
  unique,
  usualCategories,
} from "./context.js";
import { attributeOf, childrenOf, draft, family, form, section, words } from "./draft.js";
import { boardWord, setAttribute } from "./names.js";
import { placePicker } from "./places.js";
import { spoken } from "./summary.js";
import { handPicker, orderTiles, pickTiles, type } from "./tiles.js";
import { button, live, liveOn, signButton } from "./view.js";

const rankings = () =>
  unique([...form.rankings, ...childrenOf(draft.root, "ranking").map((own) => own.attributes.name)]);

/** The order and categories of each ranking, by its id, as the server last worked them out. */
export const inherited = new Map();

// What a text box offers, by the attribute's name or else its type. Anything else may be typed.
const SUGGESTIONS = {
  board: boardNames,
  stake: () => [...stakeNames(), "Play", "Raise", "Call"],
  odds: () => ["1:1", "6:5", "3:2", "2:1", "3:1"],
  payout: () => ["1:1", "3:2", "2:1", "3:1", "19:20", "1 for 1", "800 for 1", "push", "lose", "lose 1:2"],
  copies: () => ["1", "2", "4", "6", "8", "unlimited"],
  part: () => ["0.5", "0.75", "0.9"],
  symbol: () => form.themes.flatMap((theme) => theme.suits.map((suit) => suit.symbol)),
};

// Attributes that name something else in the file, by tag and name, by name or by type.
const REFERENCES = {
  "wild.board": boardNames,
  ranking: rankings,
  like: rankings,
  suit: () => unique(deckSuits().map((suit) => suit.name ?? suit.letter)),
  rank: deckRanks,
  on: boardNames,
  stake: stakeNames,
};

// What an empty menu means, by the attribute's name, where "default" would not say.
const BLANKS = {
  on: "the player's hand",
  stake: "any",
  suit: "any",
  facing: "either way",
  "if-short": "reshuffle discards",
  "opener-ties": "position (default)",
  "cap-heads-up": "yes (default)",
};

// What a menu calls each choice, by the attribute's name, where the keyword would not say.
const CHOICES = {
  "if-short": { share: "share on the board" },
  facing: { down: "face down", up: "face up" },
  unopened: { "play-on": "play goes on", carry: "the pot is carried over" },
  unclaimed: { share: "it is divided", carry: "it is carried over" },
  wheel: { true: "the lowest straight", false: "no straight", top: "the highest", second: "the next to highest" },
};

// What an empty box shows if it has no default, by the attribute's name or else its type.
const EXAMPLES = {
  "opens-with": "pair J",
  gap: "0, 1 or 4+",
  margin: "4 or 4+",
  matches: "1 or 2+",
  "suited-matches": "1 or 2+",
  range: "9-11",
  "count-range": "2, 2-4 or 6+",
  amounts: "1 2",
  worths: "11 1",
  part: "0.75",
  ranks: "J-A",
  hand: "pair 4",
  names: "row centre",
};
// What an empty box means, by the attribute's name, where it has no default to show.
const EMPTY = { "losers-pay": "nothing", "max-loss": "no cap", "max-stake": "no limit", "max-pot": "no limit" };
const LEAST = { count: 0, amount: 0, "positive-count": 1, positive: 1, price: 1, target: 1 };
const WORDY = 90;

/** What an attribute is when it is left out. A betting round takes the game's own terms. */
function fallback(node, field) {
  return (node.tag === "bet" && field.name !== "name" && section("betting").attributes[field.name]) || field.default;
}

const isLowQualifier = (node, field) => field.type === "qualifier" && isLowRanking(attributeOf(node, "ranking"));

function exampleFor(node, field) {
  if (field.type === "qualifier") return isLowQualifier(node, field) ? "8" : "pair 9";
  return EXAMPLES[field.name] ?? EXAMPLES[field.type];
}

function textBox(node, field, common) {
  const input = el("input", {
    type: "text",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    ...common,
  });
  // Without its leading card, a wild that follows one would silently become the jokers.
  const kept = () => field.name === "follows" && !("cards" in node.attributes);
  input.addEventListener("input", () => setAttribute(node, field.name, input.value, kept()));
  live(() => {
    const text = node.attributes[field.name] ?? "";
    if (input.value.trim() !== text) input.value = text;
    const example = exampleFor(node, field);
    input.placeholder = fallback(node, field) ?? EMPTY[field.name] ?? (example ? `e.g. ${example}` : "");
  });
  return input;
}

function suggesting(input, suggest) {
  const list = el("datalist", { id: `${input.id}-list` });
  input.setAttribute("list", list.id);
  liveOn(suggest, (values) => list.replaceChildren(...unique(values).map((value) => el("option", { value }))));
  return [input, list];
}

function stepper(node, field, common) {
  const input = textBox(node, field, { ...common, inputmode: field.type.endsWith("count") ? "numeric" : "decimal" });
  const step = (by) => {
    const typed = (input.value || (field.name in EMPTY ? "0" : input.placeholder)).trim();
    const grouped = /^[1-9]\d{0,2}([\s,'’_]\d{3})+(\.\d+)?$/.test(typed);
    const now = Number(grouped ? typed.replace(/[^\d.]/g, "") : typed.replace(",", ".").replace(/\s?½$/, ".5"));
    // What cannot be read as one number, or is marked as ambiguous, is left for the person to mend.
    if (!Number.isFinite(now) || /^[1-9]\d{0,2}\.\d\d0$/.test(typed)) return;
    // The rounding hides binary fractions: 1.1 less 1 is 0.1.
    const next = Number((now + by).toFixed(6));
    const least = field.name in EMPTY ? "" : LEAST[field.type];
    type(input, [next > 0 ? next : least]);
  };
  input.addEventListener("keydown", (event) => {
    const by = !event.altKey && { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    step(by);
  });
  const side = (sign, label, by) => signButton(sign, label, { tabindex: "-1", onclick: () => step(by) });
  return el("div", { class: "ed-stepper" }, side("−", "One less", -1), input, side("+", "One more", 1));
}

/** A number, and a tile with a label for one usual value. `usual()` gives that, and may be a word such as pot. */
function numberOr(usual, label, node, field, common) {
  const amount = stepper(node, field, common);
  const isUsual = () => node.attributes[field.name]?.toLowerCase() === usual();
  const otherwise = field.required ? LEAST[field.type] : "";
  const onclick = () => type(amount.querySelector("input"), [isUsual() ? otherwise : usual()]);
  const tile = button({ id: `${common.id}-usual`, class: "ed-tile", onclick }, label);
  live(() => tile.setAttribute("aria-pressed", String(isUsual())));
  return el("div", { class: "ed-tiles ed-scoring ed-price" }, amount, tile);
}

/** The usual straddle, as text. */
function twiceTheBigBlind(blinds) {
  const amounts = (blinds.attributes.amounts ?? "").match(/\d*\.?\d+/g) ?? ["2"];
  return String(2 * Math.max(...amounts.map(Number)));
}

function menu(node, field, common, choices, show = spoken) {
  const select = el("select", { ...common, onchange: () => setAttribute(node, field.name, select.value) });
  liveOn(
    () => [choices(), fallback(node, field), node.attributes[field.name]],
    ([all, usual, given]) => {
      const value = given && field.name === "suit" ? suitName(given) : given;
      const required = field.required || (node.tag === "wild" && !("cards" in node.attributes));
      const blank = usual
        ? `${show(usual)} (as in Betting)`
        : field.condition
          ? "any"
          : (BLANKS[field.name] ?? "default");
      const needsBlank = required && !field.default ? !value : !field.default;
      const options = unique([...all, value]).map((choice) => el("option", { value: choice }, show(choice)));
      if (needsBlank) options.unshift(el("option", { value: "" }, required ? "choose…" : blank));
      select.replaceChildren(...options);
      select.value = value ?? field.default ?? "";
    },
  );
  return select;
}

const isCheckBox = (field) => (field.type === "flag" && Boolean(field.default)) || field.name === "runs";

function checkBox(node, field, common) {
  const [off, on] = field.name === "runs" ? ["1", "2"] : ["false", "true"];
  const box = el("input", { type: "checkbox", ...common });
  box.checked = attributeOf(node, field.name) === on;
  box.addEventListener("change", () => {
    const value = box.checked ? on : off;
    setAttribute(node, field.name, value === field.default ? "" : value);
  });
  return box;
}

function colorPicker(node, field, common) {
  const pen = document.createElement("canvas").getContext("2d");
  const well = el("input", { type: "color", "aria-label": "Mix your own", title: "Mix your own" });
  well.addEventListener("input", () => setAttribute(node, field.name, well.value));
  live(() => {
    pen.fillStyle = attributeOf(node, field.name);
    well.value = pen.fillStyle;
  });
  return el(
    "div",
    { class: "ed-color" },
    menu(node, field, common, () => form.colors),
    well,
  );
}

function wordList(node, field, common) {
  const input = textBox(node, field, common);
  const jokers = () => (attributeOf(section("deck"), "jokers") === "0" ? [] : ["joker"]);
  const ordered = ({ known, start = known, ...rest }) => {
    const usual = () => inherited.get(node.id)?.[field.name] ?? start();
    live(() => (input.placeholder = usual().join(" ")));
    return [orderTiles(input, { usual, known, ...rest }), input];
  };
  const ranks = field.default ? () => words(field.default) : deckRanks;
  if (field.type === "ranks" && !field.condition)
    return ordered({
      known: ranks,
      show: showRank,
      ends: ["Lower", "Higher"],
      read: field.default ? ownRanks : namedRanks,
    });
  if (field.type === "ranks" || field.type === "cards") {
    const known = () => [...deckRanks(), ...(field.type === "cards" ? jokers() : [])];
    return [input, pickTiles(input, { known, show: showRank, read: namedRanks })];
  }
  if (field.name === "boards")
    return [input, pickTiles(input, { known: () => boardNames().map(boardWord), show: String })];
  if (!field.choices.length) return input;
  const [known, kinds] = [() => field.choices, ["categories", "category-ranges"].includes(field.type)];
  if (field.condition) return [input, pickTiles(input, { known: kinds ? categoriesForRows : known, show: spoken })];
  const start = kinds ? usualCategories : known;
  return ordered({ known, start, show: spoken, ends: ["Higher", "Lower"], inPlace: kinds });
}

function control(node, field, common) {
  if (field.type === "places") return placePicker(textBox(node, field, common));
  if (field.list) return wordList(node, field, common);
  if (isCheckBox(field)) return checkBox(node, field, common);
  if (field.type === "flag") {
    return menu(
      node,
      field,
      common,
      () => field.choices,
      (flag) => ({ true: "yes", false: "no" })[flag] ?? flag,
    );
  }
  if (field.type === "color") return colorPicker(node, field, common);
  if (field.type === "hand" || field.type === "qualifier")
    return handPicker(textBox(node, field, common), {
      kinds: categoriesInPlay(),
      ranks: deckRanks,
      showKind: spoken,
      showRank,
      byRank: () => isLowQualifier(node, field),
    });
  if (field.choices.length) {
    const fitting = (choice) => field.type !== "recipient" || choice !== "dealer" || family() === "dealer";
    const show = (choice) => CHOICES[field.name]?.[choice] ?? spoken(choice);
    return menu(node, field, common, () => field.choices.filter(fitting), show);
  }
  if (field.type === "price") return numberOr(() => "pot", "The whole pot", node, field, common);
  if (field.type === "target") return numberOr(() => "none", "No target", node, field, common);
  if (field.name === "straddle")
    return numberOr(() => twiceTheBigBlind(node), "Twice the big blind", node, field, common);
  if (field.type in LEAST) return stepper(node, field, common);
  const reference = REFERENCES[`${node.tag}.${field.name}`] ?? REFERENCES[field.name] ?? REFERENCES[field.type];
  // A raise may name a new stake.
  if (reference && !(node.tag === "raise" && field.name === "stake"))
    return menu(node, field, common, reference, field.type === "rank" ? showRank : String);
  const suggest = SUGGESTIONS[field.type] ?? SUGGESTIONS[field.name];
  const input = textBox(node, field, common);
  return suggest ? suggesting(input, suggest) : input;
}

export const fieldId = (node, name) => `n${node.id}-${name}`;

/** The list in which the problems of a field, or of a whole node, appear. */
export const problemList = (id) => el("ul", { id: `${id}-problems`, class: "ed-problems" });

export function drawField(node, field) {
  const id = fieldId(node, field.name);
  const common = { id, name: field.name, "aria-describedby": `${id}-help ${id}-problems` };
  if (field.required) common["aria-required"] = "true";
  const wide =
    ["title", "straddle"].includes(field.name) ||
    ["ranks", "cards", "hand", "qualifier", "categories", "names", "places", "price"].includes(field.type) ||
    (field.list && field.choices.length > 3);
  const shape = wide ? "ed-wide" : isCheckBox(field) ? "ed-check" : "";
  const wordy = !wide && field.doc.length > WORDY ? "ed-wordy" : "";
  const box = el(
    "div",
    { class: `ed-field ${shape} ${wordy}`, "data-field": field.name },
    el("label", { for: id }, field.label),
    control(node, field, common),
    problemList(id),
    el("p", { id: `${id}-help`, class: "ed-help" }, helpOf(field, node)),
  );
  // A box that has just been emptied stays while it has the focus.
  live(() => {
    const wanted = (applies(field, node) || field.name in node.attributes) && !isSettled(node, field);
    box.hidden = !(wanted || box.contains(document.activeElement));
  });
  return box;
}
