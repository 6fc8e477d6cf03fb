// A table at one screen. It shows what the server sends, sends back clicks, and paces the computers.

import { get, Latest, poll, post, wasDropped } from "./api.js";
import { button } from "./controls.js";
import { showDialog } from "./dialogs.js";
import { $, all, el, put, sentence } from "./dom.js";
import { offerLateEntry } from "./late-entry.js";
import { LevelClock } from "./level-clock.js";
import { rememberTable } from "./memory.js";
import { isSending, NOT_PLAYED, OVERTAKEN, PLAYED, sendMove, wasPlayedOtherwise } from "./moves.js";
import { chips, signed } from "./numbers.js";
import { buildScene, CARD_MS, clearScene, complain, inDialog, openLedger, SOLVING, showScene } from "./scene.js";
import { drawProgress, mayReopen, peopleAreOut, placesOfPeople, reEntryLabel } from "./schedule.js";
import { pace } from "./settings.js";
import { unlessRepeated } from "./taps.js";
import { inButtonWords } from "./words.js";

const ID = location.pathname.split("/")[2];
const API = `/api/tables/${ID}`;
const THINK_MS = 750;
const SKIP_MS = 50;
const RETRY_MS = 1500;

const fetching = new Latest();

let state = null;
let held = null; // A state that arrived during a pause.
let timer = null;
let recording = null;
let leavings = 0; // How often the cards were put away. An answer from before that is not shown.
let away = false;
let skipping = false; // Whether a tournament is being played to its end at full speed.
let levelClock = null;

const act = (action, more) => send("act", { action, linger: true, ...more });

/** Ask for a person's change, and show its result. Returns whether it was made. */
function send(route, body = {}) {
  const asked = state;
  const { version, view } = asked;
  const path = `${API}/${route}`;
  const click = { version, ...body };
  const showAnswer = answerShower();
  return sendMove({
    send: (options) => (route === "bets" ? poll(path, click, saySolving, options) : post(path, click, options)),
    show: (answer) => answer.allowed || showAnswer(answer),
    fetchScreen: (options) => get(API, options),
    decision: `${ID} ${version}`,
    outcome(screen) {
      if (screen.version === version) return NOT_PLAYED;
      const changesNothing = route === "look" || body.trial;
      if (changesNothing || screen.version > version + 1) return OVERTAKEN;
      return wasPlayedOtherwise(asked, click, screen) ? OVERTAKEN : PLAYED;
    },
    async refused(error) {
      if ([404, 409].includes(error.status)) await refresh();
      if (error.status === 404) return;
      complain(["act", "bets"].includes(route) ? inButtonWords(error.message, view) : error.message);
      if (error.status === 400 && "amount" in body) $("#amount")?.setAttribute("aria-invalid", "true");
    },
  });
}

/** Have the computers play. If no answer comes, or another window was first, the table itself shows what happened. */
function advance() {
  const route = skipping ? "skip" : "advance";
  return sendMove({
    send: (options) => poll(`${API}/${route}`, { version: state.version }, saySolving, options),
    show: answerShower(),
    refused(error) {
      if (error.unanswered || [404, 409].includes(error.status)) return refresh();
      complain(error.message);
      put($("#actions"), el("div", { class: "moves" }, button("Try again", null, advance)));
    },
  });
}

const saySolving = () => put($("#prompt"), el("span", { class: "muted" }, SOLVING));

/** A function that shows the answer to a request made now, unless the cards have been put away in the meantime. */
function answerShower() {
  const asked = leavings;
  return async (answer) => {
    if (asked !== leavings) return away || refresh();
    fetching.drop();
    show(answer);
  };
}

/** The cards go at once, even if the server never answers. */
function hide() {
  putCardsAway();
  comeBack();
}

/** Fetch the table, waiting for the server to come back if it has gone. */
async function refresh() {
  const signal = fetching.next();
  for (;;) {
    try {
      const next = await get(API, { signal });
      return away || show(next);
    } catch (error) {
      if (wasDropped(error)) return;
      if (error.status === undefined) throw error;
      if (!error.unanswered) {
        complain(error.message);
        put($("#prompt"));
        return put($("#actions"), el("a", { class: "button primary", href: "/" }, "Back to the lobby"));
      }
      complain(`${error.message} The table is saved, and goes on when the server is back.`);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

function show(next) {
  if (next.version < (held ?? state)?.version) return;
  levelClock.follow(next);
  if (inDialog()) {
    held = next;
    return;
  }
  [state, held] = [next, null];
  introduce();
  goOn(showScene(state, controls));
}

/** Correct the countdown by the server's reading of the clock, unless that is of another level. */
function showLevelClock({ level, next_level: nextLevel }) {
  for (const screen of [state, held]) {
    if (screen?.schedule.level === level) screen.schedule.next_level = nextLevel;
  }
  if (state) drawProgress(state);
}

/** As a shared screen is left, take every trace of a person's cards off it. Back may bring the page back as it is. */
function putCardsAway() {
  if (!state || state.players.filter((player) => !player.bot).length < 2) return;
  leavings++;
  away = true;
  clearTimeout(timer);
  if ((state.view?.seat ?? null) === null && !held) return;
  [state, held] = [null, null];
  for (const dialog of all("dialog")) dialog.close();
  clearScene();
  $("#curtain").hidden = false;
  $("#room").dataset.waiting = "curtain";
}

function comeBack() {
  away = false;
  refresh();
}

function introduce() {
  if (!$("#room").dataset.version) rememberTable(state.id);
  document.title = `${state.title} · rulekit`;
  const name = encodeURIComponent(state.variant);
  for (const link of all(".edit-link")) link.href = `/editor?from=${name}&table=${state.id}`;
  $("#new-window").onclick = () =>
    window.open(`/?new=${name}`, "_blank", `noopener,width=${outerWidth},height=${outerHeight}`);
}

function goOn(arrivals = 0) {
  clearTimeout(timer);
  if (!state || inDialog()) return;
  if (skipping && state.waiting !== "finished") return advanceAfter(SKIP_MS);
  if (state.waiting !== "computer") return;
  // Nobody wants to wait for a round that they have left.
  const watching = state.players.every(({ bot, seat }) => bot || seat === null || state.view.seats[seat].out);
  // Nor for each computer's each bet, before there is a card to think about.
  const betting = state.casino && !state.view.events.some((event) => event.kind === "deal");
  advanceAfter((THINK_MS * (betting ? 0.2 : watching ? 0.5 : 1) + arrivals * CARD_MS) * pace());
}

function advanceAfter(delay) {
  timer = setTimeout(() => (isSending() || inDialog() ? goOn() : advance()), delay);
}

function skipToTheEnd() {
  skipping = true;
  show(state);
}

/** What is said and offered while no person is to move. In a tournament, that includes who has gone out. */
function idle(screen) {
  const usual = betweenRounds(screen);
  if (!screen.schedule?.tournament) return usual;
  if (screen.waiting === "finished") {
    const open = mayReopen(screen);
    const end = open && button("End the tournament", null, () => send("decline"), { class: "aside" });
    return { note: open, buttons: [...entries(screen), end, ...usual.buttons] };
  }
  const note = placesOfPeople(screen);
  if (skipping) return { note: [note, "Skipping to the end…"] };
  // During a round the buttons are drawn again at every move, and a click could be lost.
  const skip = screen.waiting !== "computer" && peopleAreOut(screen) && button("Skip to the end", null, skipToTheEnd);
  return { note: note.length > 0 && note, buttons: [...entries(screen), skip, ...usual.buttons] };
}

/** The buttons by which people enter a tournament late or again, between its rounds. */
function entries({ players, schedule, waiting, may_join: mayJoin }) {
  if (waiting === "computer") return [];
  const people = players.filter((player) => !player.bot);
  const again = ({ id, name }) => {
    const label = people.length > 1 ? `${name}: ${reEntryLabel(schedule).toLowerCase()}` : reEntryLabel(schedule);
    return button(label, null, () => reEnter(id), { class: "aside" });
  };
  const late = mayJoin && button("Late entry", null, () => offerLateEntry(schedule, enterLate), { class: "aside" });
  return [...people.filter((player) => player.may_rebuy).map(again), late];
}

function reEnter(player) {
  skipping = false;
  send("rebuy", { player });
}

async function enterLate(entry) {
  try {
    show(await post(`${API}/join`, { version: (held ?? state).version, ...entry }));
  } catch (error) {
    if (error.status === 409 || error.unanswered) refresh();
    throw error;
  }
}

/** The buttons by which people show hands that they did not have to. One who plays alone may only want to see theirs. */
function offersToShow({ players, view }) {
  const people = players.filter((player) => !player.bot);
  const isWorthIt = ({ seat }) => people.length > 1 || view.seats[seat].hands[0].layout.includes("??");
  const offer = ({ id, name }) =>
    button(people.length > 1 ? `Show: ${name}` : "Show my hand", null, () => send("show", { player: id }), {
      class: "aside",
    });
  return people.filter((player) => player.may_show && isWorthIt(player)).map(offer);
}

function betweenRounds(screen) {
  const { players, waiting, schedule } = screen;
  const people = players.filter((player) => !player.bot);
  const record = (player) => {
    const several = people.length > 1;
    const attributes = { class: "record", "aria-label": several && `Save record for ${player.name}` };
    return button(several ? `Save: ${player.name}` : "Save record", null, () => offerRecord(player), attributes);
  };
  const extras = [...offersToShow(screen), ...people.filter((player) => player.may_record).map(record)];
  const broke = people.filter((player) => player.broke && !schedule?.tournament);
  const buyIns = broke.map((player) => chips(player.buy_in)).join(" and ");
  if (waiting === "finished") {
    const ledger = schedule.prizes.length > 0 && button("Ledger", null, openLedger);
    return { buttons: [...extras, ledger, el("a", { class: "button primary", href: "/" }, "Back to the lobby")] };
  }
  if (waiting !== "deal") return { note: buyIns && `Naming a game buys in again for ${buyIns}.`, buttons: extras };
  const attributes = { class: "primary", "data-action": "deal", "data-default": true };
  const next = button(buyIns ? `Buy in again for ${buyIns}` : "Next round", "n", () => send("deal"), attributes);
  return { buttons: [...extras, next] };
}

function offerRecord(player) {
  recording = state.players.indexOf(player);
  $("#record-score").textContent = `${signed(player.winnings)} at ${state.title}`;
  $("#record-name").value = player.name;
  $("#record-problem").textContent = "";
  showDialog($("#record"));
  $("#record-name").select();
}

function submitRecord(event) {
  event.preventDefault();
  unlessRepeated("record", saveRecord);
}

async function saveRecord() {
  try {
    const record = { version: state.version, player: recording, name: $("#record-name").value };
    const next = await post(`${API}/record`, record).catch((error) =>
      error.body?.saved ? get(API) : Promise.reject(error),
    );
    $("#record").close();
    show(next);
    $("#prompt").append(
      el("span", { class: "saved" }, "Record saved. ", el("a", { href: "/records" }, "See the records")),
    );
  } catch (error) {
    const unknown = "No answer came, so the record may or may not be saved. Try again: it is never saved twice.";
    $("#record-problem").textContent = error.unanswered ? unknown : sentence(error.message);
  }
}

const controls = { act, send, hide, idle, choose: (game) => send("deal", { game }) };

/** Run the page as a table at one screen. An open dialog pauses it. */
export function startTable() {
  levelClock = new LevelClock(API, showLevelClock);
  buildScene({
    api: API,
    key: () => undefined,
    resume: () => (held ? show(held) : goOn()),
  });
  $("#record form").addEventListener("submit", submitRecord);
  addEventListener("pagehide", putCardsAway);
  addEventListener("pageshow", (event) => event.persisted && comeBack());
  document.addEventListener("visibilitychange", () => (document.hidden ? putCardsAway() : away && comeBack()));
  refresh();
}
