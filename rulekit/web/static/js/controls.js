// The buttons under the table: one for each option that the server lists.

import { capital, el } from "./dom.js";
import { recall, remember } from "./memory.js";
import { chips, counted } from "./numbers.js";
import { settingControls, settingQuestion } from "./setting.js";
import { inButtonWords, offersSurrender, opens, plainLabel } from "./words.js";

const KEYS = {
  hit: "d",
  stand: "s",
  double: "x",
  split: "p",
  surrender: "u",
  replace: "n",
  insure: "i",
  decline: "n",
  fold: "f",
  check: "c",
  call: "c",
  "bring-in": "c",
  buy: "b",
  discard: "d",
  raise: "r",
  switch: "w",
  wager: "b",
  "side-bet": "b",
  pass: "p",
  pay: "p",
  expose: "e",
  declare: "d",
  stay: "s",
  look: "l",
  show: "s",
  straddle: "s",
  "run-twice": "t",
};
// Enter plays the first of these that is on offer. None of them folds, calls or raises.
const DEFAULTS = ["check", "decline", "stand", "wager", "discard", "pass", "expose"];
const WAGERS = [5, 25, 50, 100];
const MOST_RAISE_BUTTONS = 4;
const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });
const STAKES = `stakes ${location.pathname}`;
const lastStakes = recall("sessionStorage", STAKES, {});

/** A button with a key. */
export function button(label, key, run, attributes = {}) {
  const onclick = () => run();
  return el("button", { type: "button", "data-key": key, "aria-keyshortcuts": key, onclick, ...attributes }, label);
}

/** The controls of a person's turn. `act(name, more)` sends one; `picking` holds the cards that are chosen. */
export function turnControls(state, act, picking) {
  if (state.casino?.setting) return settingControls(state, act, picking, button);
  const { options, view } = state;
  const seat = view.seats[view.to_act];
  const usual = DEFAULTS.find((name) => options.some((option) => option.name === name));
  const boxes = [];
  // A thumb learns where Fold is, so it is on the left in every game.
  const folds = options.filter((option) => option.name === "fold");
  const others = options.filter((option) => option.name !== "fold");
  const buttons = [...folds, ...others].map((option) => {
    const { name } = option;
    const attributes = {
      "data-action": name,
      "data-default": name === usual,
      class: name === "fold" ? "danger" : null,
    };
    if (option.cards) return cardsButton(option, act, picking, attributes);
    if (option.choices) return choiceButtons(option, state.pot?.asked.shares, act, attributes);
    if (option.min === null) return button(plainLabel(option, seat, options), KEYS[name], () => act(name), attributes);
    if (name === "raise" && state.pot?.stake) return bragButtons(option, seat, act, attributes);
    const adds = name === "raise" && Boolean(view.dealer);
    if (adds && option.max - option.min < option.step * (MOST_RAISE_BUTTONS - 0.5))
      return raiseButtons(option, state.casino.main, act, attributes);
    const everything = seat.stack + (name === "raise" && !adds ? seat.bet : 0);
    const allIn = option.max >= everything - 1e-9;
    const verb = adds ? "Raise" : name === "raise" && !opens(view) ? "Raise to" : name in KEYS ? "Bet" : capital(name);
    attributes.class = "primary";
    if (option.min === option.max) {
      return button(
        allIn ? `All In ${chips(option.max)}` : `${verb} ${chips(option.max)}`,
        KEYS[name],
        () => act(name),
        attributes,
      );
    }
    const send = async () => {
      const amount = box.input.value;
      if (!(await act(name, { amount })) || !box.key) return;
      lastStakes[box.key] = amount;
      remember("sessionStorage", STAKES, lastStakes);
    };
    const main = button(verb, KEYS[name], send, attributes);
    const box = amountBox(option, view, send, (text) => (main.textContent = `${verb} ${text}`.trim()));
    boxes.push(box.node);
    return [main, allIn && button("All In", null, () => act(name, { amount: option.max }), { class: "all-in" })];
  });
  return [boxes, el("div", { class: "moves" }, buttons)];
}

/** What a person is being asked, in a few words. */
export function question(state) {
  const cause = state.pot?.asked.cause;
  if (cause) return `your ${cause} came face up: ${request(state)}`;
  return state.casino?.tied ? `it is a tie: ${request(state)}` : request(state);
}

function request({ options, view, won, casino, layout, pot, players }) {
  const [first] = options;
  const { taker, matches_pot: matchesPot, shares, openers } = pot?.asked ?? {};
  if (layout) return "tap a bet to put chips on it";
  if (casino?.setting) return settingQuestion(first);
  const row = won[view.to_act][view.hand];
  if (row && options.some((option) => option.name === "stand")) return `this hand wins as it stands: ${row}`;
  if (first.cards && casino?.holding) {
    const held = first.cards.length;
    const [fewest, most] = [held - first.max, held - first.min];
    const range = fewest === most ? `${most}` : fewest ? `${fewest} to ${most}` : most < held ? `up to ${most}` : "the";
    const price = priceWords(first, "for each new card");
    return `choose ${range} card${most === 1 ? "" : "s"} to hold, then draw${price}`;
  }
  if (first.cards) {
    const range = first.min === first.max ? "" : first.min ? `${first.min} to ` : "up to ";
    const price = priceWords(first, "each");
    const onTo = players.find(({ seat }) => seat !== null && seat === taker)?.name;
    const verb = onTo ? `pass ${first.label}, to ${onTo}` : first.name === "expose" ? "turn face up" : first.name;
    return `choose ${range}${counted(first.max, "card")} to ${verb}${price}`;
  }
  if (shares) return "declare in secret what you play for";
  if (openers && options.some(({ name }) => name === "raise")) return "you have the cards to open";
  if (openers) return `it takes ${openers} to open`;
  if (pot?.stake) return view.seats[view.to_act].hands[0].blind ? "play blind, or look?" : "your turn";
  if (matchesPot !== undefined) {
    const everything = first.cost === view.seats[view.to_act].stack;
    const price = everything ? `pay your last ${chips(first.cost)}` : `pay ${chips(first.cost)}`;
    return `${price}${matchesPot && !everything ? ", as much as the pot," : ""} to stay in, or fold?`;
  }
  if (casino && options.some(({ name }) => name === "raise")) {
    const onto = (label) => (["raise", "wager"].includes(label.toLowerCase()) ? "" : ` on ${label}`);
    const words = options.map(({ name, label }) => inButtonWords(name, view) + (name === "raise" ? onto(label) : ""));
    return `${EITHER.format(words)}?`;
  }
  if (offersSurrender(options)) return "surrender for half your bet, or play on?";
  if (first.choices) return first.label || first.name;
  const each = casino?.hands_each > 1 ? `, for each of your ${casino.hands_each} hands` : "";
  const questions = {
    wager: `place your bet${first.label ? ` on ${first.label}` : ""}${each}`,
    switch: "switch the second cards of your two hands?",
    "side-bet": `a side bet on ${first.label}?`,
    insure: "insurance?",
    buy: "buy a card?",
    stay: "choose in secret: stay or fold?",
    straddle: "straddle before the cards?",
    "run-twice": "run it twice, each time for half the pot?",
  };
  return questions[first.name] ?? "your turn";
}

/** What the cards of a draw cost, to end a question with. `each` are the words for one price that every card has. */
function priceWords({ cost, costs, min }, each) {
  if (!costs) return cost ? `, at ${chips(cost)} ${each}` : "";
  const prices = costs.map((price, at) => `${at + 1} for ${chips(price)}`);
  return ` (${prices.slice(Math.max(0, min - 1)).join(", ")})`;
}

/** Against a dealer, a button for each multiple of the first wager that may be added. */
function raiseButtons({ name, min, max, step }, unit, act, attributes) {
  const [least, most] = [min, max].map((amount) => Math.round(amount / step));
  return Array.from({ length: most - least + 1 }, (_, more) => {
    const times = least + more;
    const amount = Number((times * step).toFixed(9));
    const key = least === most ? KEYS[name] : times < 10 ? String(times) : null;
    const face = [`Raise ${chips(amount)}`, el("small", {}, ` ${times}× ${unit}`)];
    return button(face, key, () => act(name, { amount }), {
      ...attributes,
      class: "primary two-lines",
      "data-amount": amount,
    });
  });
}

/** At brag, a button for the least that may be put in, and one for twice that. */
function bragButtons({ name, min, max }, seat, act, attributes) {
  return [...new Set([min, max])].map((amount, doubled) => {
    const label = `${amount === seat.stack ? "All In" : "Bet"} ${chips(amount)}`;
    const own = { ...attributes, class: "primary", "data-amount": amount };
    return button(label, doubled ? "r" : "b", () => act(name, { amount }), own);
  });
}

function cardsButton(option, act, picking, attributes) {
  const send = () => act(option.name, { cards: picking.given() });
  const node = button("", KEYS[option.name], send, { ...attributes, class: "primary" });
  const verb = picking.holding ? "Draw" : capital(option.name);
  const way = option.name === "pass" && option.label ? ` ${option.label}` : "";
  const none = option.name === "discard" ? "Stand pat" : `${verb} nothing`;
  picking.changed = () => {
    const size = picking.given().length;
    const cost = option.costs ? option.costs[size - 1] : size * option.cost;
    const price = cost ? ` for ${chips(cost)}` : "";
    node.disabled = picking.holding && (size < option.min || size > option.max);
    node.textContent = size ? `${verb} ${size}${way}${price}` : option.min ? verb + way : none;
  };
  picking.changed();
  return node;
}

/**
 * A button for each word, and at a declaration between two `shares` one for both. Otherwise, where several may be
 * chosen, the words are switches, and one more button sends them.
 */
function choiceButtons({ name, choices, min, max }, shares, act, attributes) {
  const label = (at) => capital(shares?.[at].name ?? choices[at]);
  const digit = (at) => (at < 9 ? String(at + 1) : null);
  const direct = (text, at, words) =>
    button(text, digit(at), () => act(name, { choices: words }), {
      ...attributes,
      "data-choices": words.toSorted().join(" "),
    });
  const both = shares?.length === 2;
  if (both || (min === 1 && max === 1))
    return [choices.map((word, at) => direct(label(at), at, [word])), both && direct("Both", 2, choices)];
  const chosen = new Set();
  const send = button(capital(name), KEYS[name], () => act(name, { choices: [...chosen] }), attributes);
  send.toggleAttribute("disabled", min > 0);
  const switches = choices.map((word, at) => {
    const flip = () => {
      if (!chosen.delete(word)) chosen.add(word);
      node.setAttribute("aria-pressed", String(chosen.has(word)));
      node.classList.toggle("primary", chosen.has(word));
      send.toggleAttribute("disabled", chosen.size < min || chosen.size > max);
    };
    const node = button(label(at), digit(at), flip, { "aria-pressed": "false", "data-choice": word });
    return node;
  });
  return [switches, send];
}

function amountBox(option, view, send, relabel) {
  const { name, min, max } = option;
  const step = option.step ?? 1;
  const key = name === "raise" ? null : `${view.to_act} ${name} ${option.label}`;
  const fit = (amount) => Math.min(max, Math.max(min, Number((Math.round(amount / step) * step).toFixed(9))));
  const input = el("input", {
    id: "amount",
    inputmode: "decimal",
    autocomplete: "off",
    maxlength: 40,
    "aria-label": "Amount",
    "aria-describedby": "limits problem",
  });
  const slider = el("input", { type: "range", min, max, step, tabindex: -1, "aria-hidden": "true" });
  const typed = () => {
    const amount = input.value.trim() ? Number(input.value) : NaN;
    if (Number.isFinite(amount)) slider.value = amount;
    relabel(amount >= min && amount <= max ? chips(amount) : "");
    input.removeAttribute("aria-invalid");
  };
  const set = (amount) => {
    input.value = amount;
    typed();
  };
  input.addEventListener("input", typed);
  // Help fills the box only while the person has left it alone.
  const chosen = (amount) => {
    input.dataset.chosen = "true";
    set(amount);
  };
  input.addEventListener("input", (event) => {
    if (event.isTrusted) input.dataset.chosen = "true";
  });
  input.addEventListener("focus", () => input.select());
  input.addEventListener("keydown", (event) => {
    const steps = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (steps) chosen(fit((Number(input.value) || min) + steps * step));
    else if (event.key === "Enter") send();
    else return;
    event.preventDefault();
  });
  slider.addEventListener("input", () => chosen(Number(slider.value) + step > max ? max : fit(Number(slider.value))));
  set(fit((key && Number(lastStakes[key])) || min));
  const between = shortcuts(name, view).filter(
    ([, amount]) => amount > min && (name === "raise" ? amount <= max : amount < max),
  );
  const presets = [["Min", min], ...between.map(([label, amount]) => [label, fit(amount)]), ["Max", max]];
  const node = el(
    "div",
    { class: "sizing" },
    el(
      "div",
      { class: "presets" },
      presets.map(([label, amount]) => el("button", { type: "button", onclick: () => chosen(amount) }, label)),
    ),
    slider,
    el("div", { class: "typed" }, input, el("small", { id: "limits" }, `${chips(min)} to ${chips(max)}`)),
  );
  return { node, input, key };
}

/** Handy amounts. They only fill the box, which the server checks like anything typed. */
function shortcuts(name, { seats, pots, dealer, to_act: seat }) {
  if (name === "raise" && dealer) return [];
  if (name !== "raise") return WAGERS.map((amount) => [String(amount), amount]);
  const bets = seats.map(({ bet }) => bet);
  const price = Math.max(...bets);
  const afterCall = [...bets, ...pots.map(({ amount }) => amount), price - bets[seat]].reduce(
    (sum, part) => sum + part,
  );
  return [
    ["½ pot", price + afterCall / 2],
    ["Pot", price + afterCall],
  ];
}
