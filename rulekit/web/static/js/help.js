// The Help panel: the chance of winning, and the suggested action and bet.

import { $, all, capital, el, put, sentence } from "./dom.js";
import { inButtonWords, plainLabel, withSymbols } from "./words.js";

const HOLDS_SHOWN = 4;
const GIVING_UP = ["fold", "surrender"];

const percent = (chance) => `${(chance * 100).toFixed(1)}%`;

/** How far a sampled chance can be trusted. An error would flatter one that rests on a reading of the opponents. */
function howSure({ is_read: isRead, stderr, samples }) {
  const estimate = `an estimate from ${samples.toLocaleString("en")} deals`;
  if (isRead) return ` against all who are in: ${estimate}, and only as good as the guess at their hands`;
  return ` ± ${percent(stderr)}, ${estimate}`;
}

/** Show a hint, and set the controls to it. Nothing is played until the person says so. */
export function showHint(hint, state, picking) {
  if (state.layout) return showBetValues(hint);
  const action = `#actions [data-action="${hint.action}"]`;
  const words = (hint.choices ?? []).toSorted().join(" ");
  const suggested =
    all(action).find((node) => node.dataset.choices === words) ??
    $(`${action}[data-amount="${hint.amount}"]`) ??
    $(action);
  for (const toggle of hint.choices ? all("#actions [data-choice]") : [])
    if (hint.choices.includes(toggle.dataset.choice) !== (toggle.ariaPressed === "true")) toggle.click();
  const box = $("#amount");
  // Against a dealer the suggestion is only ever the least stake, which is no reason to change a wager.
  if (box && hint.amount !== null && !box.dataset.chosen && (!state.view.dealer || hint.action === "raise")) {
    box.value = hint.amount;
    box.dispatchEvent(new Event("input"));
  }
  if (picking && hint.cards) picking.choose(hint.cards);
  suggested?.classList.add("suggested");
  suggested?.focus({ preventScroll: true });
  const label = (text) => inButtonWords(withSymbols(text, state), state.view);
  const named = (name, text) => buttonLabel(name, state) ?? capital(label(text));
  const basis = !state.view.dealer && "A split pot counts in part.";
  const values = Object.entries(hint.values).map(([name, value]) => {
    const parts = [el("span", {}, named(name, hint.labels[name] ?? name)), gain(value, hint.value_stderrs[name])];
    const cards = hint.holds[name];
    if (!picking || !cards) return el("li", {}, parts);
    const mark = () => picking.choose(cards, true);
    return el("li", {}, el("button", { type: "button", title: "Mark these cards", onclick: mark }, parts));
  });
  const shown = picking ? HOLDS_SHOWN : values.length;
  showHelp(
    el(
      "p",
      { class: "advice" },
      "Suggested: ",
      el("strong", {}, named(hint.action, picking?.holding && hint.cards ? holdText(picking, state) : hint.text)),
    ),
    hint.win !== null && [
      el("div", { class: "meter", "aria-hidden": "true" }, el("span", { style: { width: percent(hint.win) } })),
      el(
        "p",
        {},
        GIVING_UP.includes(hint.action) ? "Chance of winning if you play on: " : "Chance of winning: ",
        el("strong", {}, hint.is_read ? `about ${Math.round(hint.win * 100)}%` : percent(hint.win)),
        hint.samples > 0 && el("small", {}, howSure(hint)),
      ),
    ],
    el("p", { class: "muted" }, sentence(label(withoutMarkup(hint.reason))), basis && ` ${basis}`),
    values.length > 0 && [
      el("small", {}, `${hint.samples ? "Estimated" : "Expected"} gain for each ${label(hint.unit)}`),
      el("ul", {}, values.slice(0, shown)),
      values.length > shown &&
        el("details", {}, el("summary", {}, `${values.length - shown} more`), el("ul", {}, values.slice(shown))),
    ],
  );
}

/** What the button for an action says; null if that depends on an amount, or on what is picked. */
function buttonLabel(name, { options, view }) {
  const option = options.find((each) => each.name === name);
  if (!option || option.min !== null || option.cards || option.choices) return null;
  return plainLabel(option, view.seats[view.to_act], options);
}

/** A reason may name a rule as its file does. A player needs neither the angle brackets nor the backticks. */
const withoutMarkup = (text) => text.replace(/<([\w-]+)>/g, "$1").replace(/`([^`]*)`/g, "“$1”");

function gain(value, error) {
  return `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(3)}${error ? ` ± ${error.toFixed(3)}` : ""}`;
}

function holdText({ chosen }, { options }) {
  const held = options.find((option) => option.cards).cards.filter((_, at) => chosen.has(at));
  return `hold ${held.join(" ") || "nothing"}`;
}

/** At a layout there is no one action to suggest, so every bet is given with what it is worth. */
function showBetValues({ bets }) {
  const ranked = bets.toSorted((one, other) => other.value - one.value);
  const [best] = ranked;
  if (!best) return showHelp(el("p", { class: "muted" }, "There are no figures for these bets."));
  const sampled = ranked.some((bet) => bet.stderr);
  const verdict = sampled ? "Best in a sample: " : best.value > 0 ? "Best bet: " : "Costs least: ";
  showHelp(
    el("p", { class: "advice" }, verdict, el("strong", {}, best.name)),
    el("small", {}, `${sampled ? "Estimated" : "Expected"} gain for each chip staked`),
    el(
      "ul",
      {},
      ranked.map(({ name, value, stderr }) => el("li", {}, el("span", {}, capital(name)), gain(value, stderr))),
    ),
  );
}

export function showHelp(...parts) {
  const close = el("button", { class: "quiet close", "aria-label": "Close Help", onclick: () => showHelp() }, "×");
  put($("#help"), parts.length > 0 && close, parts).hidden = !parts.length;
}
