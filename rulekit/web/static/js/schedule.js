// What changes over a night: the game, the level, the dealer's choice, and the places of a tournament.

import { button } from "./controls.js";
import { $, el, phrases, put } from "./dom.js";
import { counted, minutes, money, ordinal } from "./numbers.js";

const ANNOUNCE_MS = 3500;

let ticking = null;
let announced = null;
let fading = null;

/** What each place of a tournament pays: `1st 30, 2nd 18`. */
export const prizeWords = (prizes) => prizes.map((prize, at) => `${ordinal(at + 1)}\u00a0${money(prize)}`).join(", ");

/** What the button says by which a player enters a tournament again. */
export const reEntryLabel = ({ buy_in: buyIn }) => (buyIn ? `Enter again for ${money(buyIn)}` : "Enter again");

/** The line above the table: the game in play, the level, when each changes, and the prizes. */
export function drawProgress({ schedule, room, view, waiting, title, carried }) {
  clearInterval(ticking);
  const goesOn = waiting !== "finished";
  const facts = schedule && view ? [el("span", {}, schedule.title)] : [];
  if (schedule?.games.length > 1 && view) {
    const last = carried ? "until the pot is won" : "last round";
    const left = schedule.rounds_left ? `${counted(schedule.rounds_left, "more round")}` : last;
    const brief = schedule.order === "choice" && !schedule.rounds_left && !carried;
    facts.push(el("span", {}, el("strong", {}, title), goesOn && !brief && `, ${left}`));
  }
  if (view && (schedule?.next_level || schedule?.level > 1)) {
    const running = room ? room.started && !room.paused : !$("dialog[open]");
    const rise = goesOn && schedule.next_level && untilRise(schedule.next_level, running);
    facts.push(el("span", { id: "level" }, el("strong", {}, `Level ${schedule.level}`), rise));
    if (rise) facts.push(el("span", { id: "next-level" }, `Next: ${schedule.next_stakes}`));
  }
  if (view && schedule?.prizes.length)
    facts.push(el("span", { id: "prizes" }, el("strong", {}, "Prizes"), ` ${prizeWords(schedule.prizes)}`));
  if (room?.next_game) {
    const change = room.next_game === title && !schedule ? "new rules" : room.next_game;
    facts.push(el("span", {}, "Next round: ", el("strong", {}, change)));
  }
  put($("#progress"), facts).hidden = !facts.length;
}

function untilRise({ rounds, seconds }, running) {
  const node = el("span");
  const due = Date.now() + seconds * 1000;
  const tick = () => {
    const left = rounds ?? Math.max(0, Math.ceil((due - Date.now()) / 1000));
    const span = rounds ? `after ${counted(left, "more round")}` : `in ${minutes(left)}`;
    node.textContent = `, up ${left ? span : "next round"}`;
  };
  tick();
  if (rounds === undefined && running) ticking = setInterval(tick, 500);
  return node;
}

/** When a round brings another game or level, say so across the table for a moment. */
export function announce({ title, round, schedule, stakes, view, waiting }) {
  const node = $("#announcement");
  if (waiting === "history") return put(node);
  const [before, level] = [announced, schedule?.level];
  announced = { round, level, title: view && title };
  if (view?.over) put(node);
  if (!before || before.round === round || !view || view.over) return;
  const changed = before.title !== title;
  clearTimeout(fading);
  if (!changed && before.level === level) return put(node);
  put(
    node,
    el("small", {}, changed ? "The game is" : "The stakes go up"),
    el("strong", {}, changed ? title : `Level ${level}`),
    el("span", {}, phrases(changed && before.level < level ? [`Level ${level}`, ...stakes] : stakes)),
  );
  fading = setTimeout(() => put(node), ANNOUNCE_MS);
}

/** The `question` of a dealer's choice, and for the dealer its `games`. `to` has `choose(game)` and `openRules(game)`. */
export function chooser({ choice, players, room }, to) {
  const name = el("bdi", {}, players.find((player) => player.id === choice.player)?.name);
  if (room && room.you !== choice.player) return { question: [name, " is choosing the next game…"], games: null };
  const offer = (game) =>
    el(
      "div",
      {},
      button([el("span", {}, game.title), el("small", {}, game.stakes.join(" · "))], null, () => to.choose(game.game), {
        "data-game": game.game,
      }),
      button("?", null, () => to.openRules(game), { "aria-label": `Rules of ${game.title}`, title: "Rules" }),
    );
  return {
    question: [el("strong", {}, name), ", name the game"],
    games: el("div", { class: "games" }, choice.games.map(offer)),
  };
}

/** Whether every person at a tournament has their place, so that only computers can be left. */
export const peopleAreOut = ({ players }) => players.every((player) => player.bot || player.place);

/** The places of the people who have just gone out, in sentences; or of them all, once none is left. */
export function placesOfPeople(state) {
  const { players } = state;
  const told = players.filter(({ bot, place, seat }) => !bot && place && (seat !== null || peopleAreOut(state)));
  return told.map(({ name, place }) => [el("bdi", {}, name), ` finished ${ordinal(place)} of ${players.length}. `]);
}

/** Who could yet undo the end of a tournament by entering again, in a sentence; or null. */
export function mayReopen({ players }) {
  const names = players.filter((player) => player.may_rebuy && !player.bot).map((player) => player.name);
  return names.length > 0
    ? `Play goes on if ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(names)} enters again.`
    : null;
}

/** How a tournament ended. */
export function drawPlaces(players) {
  const placed = players.filter((player) => player.place).toSorted((one, other) => one.place - other.place);
  const line = ({ place, name }) =>
    el("li", { "data-place": place }, el("b", {}, ordinal(place)), " ", el("bdi", {}, name));
  return el("ol", { id: "places", "aria-label": "Final places" }, placed.map(line));
}
