// What lies under the table: whose turn it is, the buttons, and the result.

import { button, question, turnControls } from "./controls.js";
import { $, all, capital, el, put, sentence } from "./dom.js";
import { layoutControls, withDraft } from "./layout.js";
import { chooser, drawPlaces } from "./schedule.js";

const MOST_NEWS = 3;

const labelOf = (node) => node.ariaLabel ?? node.textContent;

/**
 * Draw the dock for a state. `to` holds what its buttons do: `act(name, more)`, `send(route)`, `hide()`,
 * and what `layoutControls` and `chooser` need. Where no decision is asked for, `idle(state)` gives a `note` and `buttons`.
 */
export function drawDock(state, picking, to) {
  const { waiting, view, players } = state;
  const nameOf = (seat) => el("bdi", {}, players.find((player) => player.seat === seat)?.name);
  const name = view && nameOf(withDraft(state).view.to_act);
  const [prompt, actions] = [$("#prompt"), $("#actions")];
  const moves = (...buttons) => put(actions, el("div", { class: "moves" }, buttons));
  if (waiting === "person") {
    const hands = state.pot?.asked.shares?.map(({ name, makes }) => [`${capital(name)}:`, makes ?? "no hand"]);
    const facts = state.layout ? [] : (hands ?? state.odds);
    const odds = facts.map(([what, pays]) => el("li", {}, `${what} `, el("b", {}, pays)));
    put(prompt, el("strong", {}, name), `, ${question(state)}`, odds.length > 0 && el("ul", { id: "odds" }, odds));
    put(actions, state.layout ? layoutControls(state, to) : turnControls(state, to.act, picking));
  } else if (waiting === "look") {
    put(prompt, el("strong", {}, nameOf(view.seat)), ", look at your cards, then hide them");
    moves(button("Hide my cards", "n", to.hide, { class: "primary", "data-default": true }));
  } else if (waiting === "curtain") {
    put($("#curtain-name"), name.textContent);
    put(prompt, "Pass the screen to ", el("strong", {}, name));
    // Not the default button: one Enter too many would show the next person's cards.
    moves(button("Show my cards", "v", () => to.send("look"), { class: "primary" }));
  } else {
    const { note = null, buttons = [] } = to.idle(state);
    const lines = view?.over ? results(state).map((line) => el("li", {}, line)) : [];
    const choice = waiting === "choose" && chooser(state, to);
    const turn = { computer: [name, " is thinking…"], other: ["Waiting for ", name, "…"] }[waiting];
    put(
      prompt,
      lines.length > 0 && el("ul", { id: "result" }, lines),
      turn && el("span", { class: "muted" }, turn),
      choice && el("p", {}, choice.question),
      view?.over &&
        state.news?.length > 0 &&
        el("p", { id: "since" }, state.news.slice(-MOST_NEWS).map(sentence).join(" ")),
      waiting === "finished" && drawPlaces(players),
      note && el("p", { class: "note" }, note),
    );
    // A room draws these again whenever somebody comes or goes, which must not cost the keyboard its place.
    const focused = all("#actions button:focus").map(labelOf);
    put(actions, choice?.games, buttons.some(Boolean) && el("div", { class: "moves" }, buttons));
    all("#actions button")
      .find((node) => focused.includes(labelOf(node)))
      ?.focus({ preventScroll: true });
  }
  // The old buttons have gone, and the keyboard's place with them.
  if (document.activeElement === document.body || document.activeElement === actions) focusDock();
}

/** Give the keyboard to the button that Enter should press, or else to none. */
export function focusDock() {
  ($("#actions [data-default]") ?? $("#actions")).focus({ preventScroll: true });
}

/** Who won and why: every pot, or against a dealer the people's own bets. */
function results({ players, results, view }) {
  const all = players.filter((player) => !player.bot).map((player) => player.seat);
  const people = view.seat === null ? all : [view.seat];
  const lines = results.filter(({ seat }) => seat === null || people.includes(seat)).map(({ text }) => text);
  return view.dealer && !lines.length ? ["No bet was placed"] : lines;
}
