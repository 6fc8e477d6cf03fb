// A room: a table at which each person has a device. The server pushes each screen and moves the computers.

import { get, post } from "../api.js";
import { button } from "../controls.js";
import { showDialog } from "../dialogs.js";
import { $, all, el, phrases, put, sentence } from "../dom.js";
import { hearOfMove, NOT_PLAYED, OVERTAKEN, PLAYED, sendMove, wasPlayedOtherwise } from "../moves.js";
import { money } from "../numbers.js";
import { buildScene, clearScene, complain, decisionOf, openLedger, showScene } from "../scene.js";
import { prizeWords } from "../schedule.js";
import { unlessRepeated } from "../taps.js";
import { inButtonWords } from "../words.js";
import { API, asHost, ID, keys, ownKey, readInvitation, UNSURE } from "./address.js";
import { advance, drawAdvance } from "./advance.js";
import { buildChime, chime } from "./chime.js";
import { clock, setClock } from "./clock.js";
import { buildHands, handsDialog, inHistory, leaveHistory, openHands } from "./hands.js";
import { idle } from "./idle.js";
import { bestKey, forgetRoom, keep } from "./keys.js";
import { Live } from "./live.js";
import { buildPanel, drawPanel, ownPlayer, panel } from "./panel.js";
import { rescueButtons } from "./unopenable.js";

const PATIENCE_MS = 800; // A break that is mended sooner is not mentioned.
const NOTICES = {
  link: ["This link does not work", "It is incomplete, or the host has replaced it. Ask the host for the invitation."],
  closed: ["This table is closed", "The host has closed it, or the link is wrong."],
  removed: ["You no longer have this seat", "The host has removed you, or given your seat to a computer."],
  elsewhere: ["Your seat is open elsewhere", "It is being played in another tab or window."],
  unopenable: ["This table cannot be opened", "Its host can still read the ledger and close it."],
};

const [hallHead, hallPanel, hallFoot] = [el("header"), el("div"), el("footer")];
const hall = el("main", { id: "hall", class: "page", hidden: true }, hallHead, hallPanel, hallFoot);
const connection = el("p", { id: "connection", role: "status" });
const call = el("button", { id: "call", class: "primary", onclick: leaveHistory }, "It is your turn");
const menuButton = el("button", { id: "menu-button", onclick: openPanel }, "Table");
const menu = el(
  "dialog",
  { id: "menu", "aria-labelledby": "menu-title" },
  el(
    "header",
    {},
    el("h2", { id: "menu-title", tabindex: -1, autofocus: true }, "Table"),
    button("Hands", null, () => fromMenu(openHands)),
    button("Ledger", null, () => fromMenu(openLedger)),
    el("button", { class: "quiet close", "aria-label": "Close", "data-default": true }, "×"),
  ),
);

const live = new Live(`${API}/live`, { screen: arrive, lost, refused, unopenable });
const controls = {
  act: (action, more) => decide("act", { action, ...more }),
  choose: (game) => decide("choose", { game }),
  send: decide,
  idle: (screen) => idle(screen, { send, command, openPanel }),
};

let state = null;
let stopped = null; // The notice that is shown in place of the room.
let doubting = null;

/** Open the socket with the best key that this browser holds. */
function connect() {
  if (keys().removed) return stop("removed");
  if (!ownKey()) return stop("link");
  stopped = null;
  live.open(ownKey());
  lost("");
}

function lost(why) {
  const say = () => {
    const usual = state ? "Reconnecting… The table is saved, and your place is kept." : "Connecting…";
    connection.textContent = why ? `${sentence(why)} Trying again…` : usual;
    document.body.classList.add("offline");
  };
  if (why) say();
  else doubting ??= setTimeout(say, PATIENCE_MS);
}

function found() {
  clearTimeout(doubting);
  doubting = null;
  connection.textContent = "";
  document.body.classList.remove("offline");
}

function refused(status, key) {
  if (status === 409) return stop("elsewhere");
  if (status === 404) return roomHasGone();
  const { kind, key: best } = bestKey(keys());
  if (key === best) keep(ID, { [kind]: undefined, removed: kind === "secret" && !keys().host });
  if (key === best && kind === "invitation") keep(ID, { invitation: keys().earlier, earlier: undefined });
  connect();
}

function roomHasGone() {
  forgetRoom(ID);
  stop("closed");
}

function unopenable(cause) {
  stop("unopenable", sentence(cause));
}

/** Put a notice in place of the room, with any `cause`, and leave nothing of the seat's cards. */
function stop(why, cause = "") {
  [stopped, state] = [why, null];
  live.close();
  found();
  leaveHistory();
  drawAdvance(null);
  clearScene();
  for (const dialog of all("dialog")) dialog.close();
  const [title, text] = NOTICES[why];
  const watch = () => {
    keep(ID, { removed: false, watching: true });
    connect();
  };
  const onward = {
    elsewhere: [button("Play here", null, connect, { class: "primary" })],
    removed: [ownKey() && button("Watch", null, watch, { class: "primary" })],
    unopenable: rescueButtons(roomHasGone),
  };
  const words = [cause, text].filter(Boolean).map((line) => el("p", { class: "muted" }, line));
  showHall(title, words, [...(onward[why] ?? []), el("a", { class: "button", href: "/" }, "Lobby")]);
  put(hallPanel);
  document.title = `${title} · rulekit`;
}

function showHall(title, words, buttons) {
  const signature = `${title} ${[...words, ...buttons].map((node) => node?.textContent)}`;
  if (hall.dataset.shows !== signature) {
    put(hallHead, el("h1", {}, title), words);
    put(hallFoot, buttons);
  }
  hall.dataset.shows = signature;
  $("#title").textContent = "";
  setPlace(stopped ? "notice" : "hall");
}

function setPlace(place) {
  // On a phone, Start lies far down the waiting room.
  if (document.body.dataset.place !== place) scrollTo(0, 0);
  document.body.dataset.place = place;
  hall.hidden = place === "table";
  $("#room").hidden = place !== "table";
}

function arrive(screen) {
  found();
  take(screen);
  hearOfMove(screen);
}

/** Keep a screen, unless a later one has overtaken it. */
function take(screen) {
  if (stopped || screen.version < state?.version) return;
  const sat = state && !ownPlayer(state) && ownPlayer(screen);
  const paused = screen.room.paused && screen.waiting !== "finished";
  const called = state && isOwnTurn(state);
  state = paused ? { ...screen, waiting: "paused", options: [], layout: null, advance: null } : screen;
  if (isOwnTurn(state) && !called) chime();
  if (sat) menu.close();
  draw();
  setClock(state.room);
}

const isOwnTurn = ({ waiting, choice, room }) =>
  waiting === "person" || (waiting === "choose" && choice.player === room.you);

function draw() {
  if (!state) return;
  const { room, waiting } = state;
  const mine = isOwnTurn(state);
  const undecided = room.you === null && !keys().host && !keys().watching;
  const early = !state.view && !room.hands && waiting !== "choose";
  document.title = `${mine ? "Your turn · " : ""}${room.title} · rulekit`;
  document.body.classList.toggle("my-turn", mine);
  drawPanel(state);
  drawAdvance(state.advance, chooseInAdvance);
  const home = early || undecided ? hallPanel : menu;
  if (panel.parentElement !== home) home.append(panel);
  if (home === hallPanel) return drawHall(undecided);
  setPlace("table");
  if (!inHistory()) showScene(state, controls, { pushed: true });
}

function drawHall(undecided) {
  const { room, schedule, stakes, waiting } = state;
  const watch = () => {
    keep(ID, { watching: true });
    draw();
  };
  const awaited = { players: "Waiting for enough players…", paused: "The host has paused the game." }[waiting];
  const status = awaited ?? (!keys().host && !state.view && "Waiting for the host to start…");
  menu.close();
  showHall(
    room.title,
    [
      el("p", { class: "muted" }, schedule ? outline(schedule) : phrases(stakes)),
      ...terms(state).map((line) => el("p", { class: "muted terms" }, line)),
      !undecided && status && el("p", { class: "status", role: "status" }, status),
    ],
    [undecided && button("Just watch", null, watch)],
  );
}

/** What a guest should know before the first deal: the money of a tournament, and the house rules. */
function terms({ room, schedule }) {
  const lines = [];
  if (schedule?.prizes.length) {
    lines.push(`Each entry costs ${money(schedule.buy_in)}. So far the places pay ${prizeWords(schedule.prizes)}.`);
  }
  const inForce = room.house_rules_offered.filter(({ key, fixed }) => fixed || room.house_rules.includes(key));
  if (inForce.length > 0) lines.push(`House rules: ${inForce.map(({ title }) => title.toLowerCase()).join(", ")}.`);
  return lines;
}

function outline({ tournament, order, games }) {
  const how = games.length < 2 ? "" : order === "choice" ? "Each dealer chooses from " : "In rotation: ";
  return `${tournament ? "A tournament. " : ""}${how}${new Intl.ListFormat("en-GB").format(games)}.`;
}

function openPanel() {
  showDialog(menu);
}

function fromMenu(open) {
  menu.close();
  open();
}

/** Ask for a change to the viewer's seat, and draw the result. Throws a refusal. */
async function seat(route, body = {}, options = {}) {
  take(await post(`${API}/${route}`, body, { key: keys().secret, unsure: UNSURE, ...options }));
}

/** Check or fold in advance. It is no move, so it never holds up the one that may be asked for meanwhile. */
function chooseInAdvance(turn, choice) {
  unlessRepeated(`advance ${turn} ${choice}`, async () => {
    try {
      await seat("advance", { turn, choice });
    } catch (error) {
      if (error.status === undefined) throw error;
      showFailure(error);
    }
  });
}

/** Send the decision that is being asked for, and return whether it was played. */
function decide(route, body) {
  const asked = state;
  const click = { version: asked.version, ...body };
  // Whatever lost the answer may have killed the socket too.
  const reconnect = (error) => {
    if (error.unanswered && !stopped) connect();
    throw error;
  };
  return sendMove({
    send: (options) => post(`${API}/${route}`, click, { key: keys().secret, ...options }).catch(reconnect),
    show: (answer) => answer.allowed || take(answer),
    fetchScreen: (options) => get(API, { key: keys().secret, ...options }),
    decision: [ID, asked.room.you, asked.round, route, asked.layout?.bets[0].name ?? asked.view?.events.length].join(
      " ",
    ),
    outcome: (screen) => outcomeOf(asked, click, screen),
    refused(error) {
      if (route !== "choose") error.message = inButtonWords(error.message, asked.view);
      if (error.status === 400 && "amount" in body) $("#amount")?.setAttribute("aria-invalid", "true");
      showFailure(error);
    },
  });
}

/** What a screen says of the decision that an earlier one asked for. A pause or the clock may have come first. */
function outcomeOf(asked, click, screen) {
  if (screen.version < asked.version || decisionOf(screen) === decisionOf(asked)) return NOT_PLAYED;
  const me = ownPlayer(screen);
  if (screen.room.paused || !me || me.away) return OVERTAKEN;
  return wasPlayedOtherwise(asked, click, screen) ? OVERTAKEN : PLAYED;
}

function showFailure(error) {
  if (!stopped && (error.unanswered || [401, 404, 409].includes(error.status))) connect();
  complain(error.message);
}

/** Make a request from the dock that is no move of the game. */
const attempt = (work) => sendMove({ send: work, show() {}, refused: showFailure });

function send(route, body = {}) {
  return attempt((options) => seat(route, body, options));
}

function command(route, body = {}) {
  return attempt((options) => asHost("POST", `/${route}`, body, options));
}

/** A socket may have died unnoticed while the phone slept, so it is never trusted afterwards. */
function wake() {
  if (!document.hidden && [null, "elsewhere"].includes(stopped)) connect();
}

readInvitation();
document.body.append(hall, connection, menu, handsDialog);
$("#rules-button").before(menuButton);
$("#ledger-button").before(el("button", { id: "hands-button", class: "quiet", onclick: openHands }, "Hands"));
$(".dock").prepend(advance, clock, call);
$("#settings .close").textContent = "Close";
setPlace("notice");
buildScene({ api: API, key: ownKey });
buildHands(draw);
buildChime();
buildPanel({ connect, seat });
addEventListener("hashchange", () => {
  readInvitation();
  connect();
});
addEventListener("online", () => stopped || connect());
addEventListener("offline", () => stopped || connect());
addEventListener("pagehide", () => live.close());
addEventListener("pageshow", (event) => event.persisted && wake());
document.addEventListener("visibilitychange", wake);
connect();
