// All that the page shows of one screen, whether it comes from a table at one screen, a room or a past hand.

import { Latest, poll, wasDropped } from "./api.js";
import { drawCount } from "./count.js";
import { showDialog } from "./dialogs.js";
import { drawDock, focusDock } from "./dock.js";
import { $, all, el, put, sentence } from "./dom.js";
import { drawFelt, narrow, paysOnFelt } from "./felt.js";
import { fit } from "./fit.js";
import { showHelp, showHint } from "./help.js";
import { withDraft } from "./layout.js";
import { showLedger } from "./ledger.js";
import { clearNews, drawNews } from "./news.js";
import { drawPayTables, showPaidRow } from "./paytable.js";
import { moveAmongCards, startPicking } from "./picking.js";
import { showRules } from "./rules.js";
import { announce, drawProgress } from "./schedule.js";
import { buildSettings, pace, settings } from "./settings.js";
import { guardKeys } from "./taps.js";
import { absenceOf } from "./words.js";

export const CARD_MS = 110;
export const SOLVING = "Still working it out. Solving a game is slow only the first time…";
const KEY_WAIT_MS = 400;
const NEWS_MS = 6000;

const helping = new Latest();

let source = null;
let state = null;
let controls = null;
let picking = null;
let dealing = null;
let informing = null;

export const inDialog = () => Boolean($("dialog[open]"));

/** Say what went wrong, until the next decision. */
export function complain(text) {
  clearTimeout(informing);
  $("#problem").textContent = text && sentence(text);
  $("#problem").classList.remove("news");
}

/** Say what became of a move, for long enough to be read while the others play on. */
export function inform(text) {
  complain(text);
  $("#problem").classList.add("news");
  informing = setTimeout(() => complain(""), NEWS_MS);
}

function feltOf({ round, view, options, layout, players, carried }) {
  const plates = players.map((one) => one.seat !== null && [one.name, absenceOf(one)]);
  return JSON.stringify([round, view, options, layout, plates, carried]);
}

/** What tells one decision from the next. The others' bets on a layout do not end this person's. */
export const decisionOf = ({ round, waiting, view, options, layout }) =>
  JSON.stringify([round, waiting, view?.seat, layout?.bets ?? [options, view?.events.length]]);

/**
 * Draw a screen, and return how many cards arrive. `to` is as for `drawDock`. A screen that is `pushed` may come at any
 * time, so it leaves alone the cards that are moving, and a decision that is half made.
 */
export function showScene(next, to, { pushed = false } = {}) {
  const earlier = state;
  [state, controls] = [next, to];
  const same = (part) => pushed && earlier && part(earlier) === part(state);
  const deciding = state.waiting === "person" && same(decisionOf);
  if (!deciding) newDecision();
  const moved = !same(feltOf) || (picking && !deciding);
  const arrivals = moved ? drawTable() : 0;
  Object.assign($("#room").dataset, { waiting: state.waiting, version: state.version });
  $("#title").textContent = state.view ? state.title : (state.schedule ?? state).title;
  $("#round").textContent = state.round ? `Round ${state.round}` : "";
  $("#help-button").disabled = state.waiting !== "person";
  $("#curtain").hidden = state.waiting !== "curtain";
  drawLog(earlier);
  drawNews(state);
  drawCount(state.count);
  drawProgress(state);
  announce(state);
  const again = () => state && showScene(state, controls);
  if (!deciding) drawDock(state, picking, { ...to, complain, redraw, again, openRules });
  fit($("#felt"));
  showPaidRow($("#pays"));
  if (moved) waitForCards(arrivals);
  return arrivals;
}

/** Take every trace of the screen off the page. */
export function clearScene() {
  [state, picking] = [null, null];
  helping.drop();
  for (const part of ["#felt", "#pays", "#log", "#prompt", "#actions", "#curtain-name"]) put($(part));
  clearNews();
  drawCount(null);
  showHelp();
  $("#help-button").disabled = true;
}

function newDecision() {
  const withCards = state.options.find((option) => option.cards);
  const hand = withCards && state.view.seats[state.view.to_act].hands[state.view.hand];
  picking = withCards ? startPicking(withCards, hand, Boolean(state.casino?.holding), complain) : null;
  helping.drop();
  guardKeys(KEY_WAIT_MS * pace());
  if (!$("#problem.news")) complain("");
  showHelp();
}

/** Draw the felt and the pay tables, and return how many cards arrive. */
function drawTable() {
  const tables = paysOnFelt(state) ? [] : drawPayTables(state);
  put($("#pays"), el("div", { class: "columns" }, tables)).hidden = !tables.length;
  return drawFelt($("#felt"), withDraft(state), picking, controls.act);
}

/** Hold back all that tells the result until the last card has landed. */
function waitForCards(arrivals) {
  const moving = state.view?.over && arrivals > 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const delay = moving ? (arrivals + 2) * CARD_MS * pace() : 0;
  clearTimeout(dealing);
  $("#room").classList.toggle("dealing", delay > 0);
  dealing = setTimeout(() => $("#room").classList.remove("dealing"), delay);
}

function drawLog(earlier) {
  const log = $("#log");
  const lines = [...state.notices, ...state.log];
  const kinds = [...state.notices.map(() => "notice"), ...(state.view?.events ?? []).map((event) => event.kind)];
  // Only what is new is added, so that a screen reader says each line once.
  if (earlier?.round !== state.round) put(log);
  while (log.children.length > lines.length) log.lastChild.remove();
  lines.forEach((line, at) => {
    const item = log.children[at] ?? log.appendChild(el("li", { "data-kind": kinds[at] }));
    if (item.textContent !== line) item.textContent = line;
  });
  scrollLog();
}

async function askForHelp() {
  const options = { key: source.key(), signal: helping.next() };
  showHelp(el("p", { class: "muted" }, "Working it out…"));
  try {
    const waiting = () => !$("#help").hidden && showHelp(el("p", { class: "muted" }, SOLVING));
    const hint = await poll(`${source.api}/help`, { version: state.version }, waiting, options);
    if (hint && !$("#help").hidden) showHint(hint, state, picking);
  } catch (error) {
    if (!wasDropped(error)) showHelp(el("p", { class: "error" }, sentence(error.message)));
  }
}

/** Show the rules in play, or those of one of a choice's games. */
async function openRules(choice = null) {
  const pastHand = state?.waiting === "history" ? { hand: state.round } : {};
  const path = `${source.api}/rules?${new URLSearchParams(choice ? { game: choice.game } : pastHand)}`;
  $("#rules-title").textContent = (choice ?? state)?.title ?? "Rules";
  for (const link of all("#rules a")) link.hidden = Boolean(choice) || !state;
  const seated = state?.players.filter((player) => player.seat !== null).length;
  const [, kind, id] = location.pathname.split("/");
  // The page's own query says which of this browser's guests it is for.
  const own = Object.fromEntries(new URLSearchParams(location.search));
  const card = new URLSearchParams({ ...own, [kind]: id, ...pastHand });
  if (seated) card.set("players", seated);
  $("#card-link").href = `/card?${card}`;
  showDialog($("#rules"));
  const rules = await showRules($("#rules-text"), path, { key: source.key() });
  if (!rules) return;
  $("#rules-title").textContent = rules.title;
  const schedule = !choice && state?.schedule;
  if (schedule)
    $("#rules-text").append(el("h3", {}, schedule.title), ...schedule.lines.map((line) => el("p", {}, line)));
}

export function openLedger() {
  showDialog($("#ledger"));
  showLedger($("#ledger-text"), `${source.api}/ledger`, { key: source.key() });
}

function pressKey(event) {
  if (inDialog() || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input") || moveAmongCards(event) || !settings.shortcuts) return;
  const key = event.key.toLowerCase();
  const target =
    (/^\d$/.test(key) && all(".pick")[(Number(key) || 10) - 1]) ||
    all("[data-key]").find((node) => node.dataset.key === key);
  if (!target) return;
  event.preventDefault();
  if (target.matches("#actions .primary") && $("#amount")) $("#amount").focus();
  else target.click();
}

const scrollLog = () => ($("#log").parentElement.scrollTop = $("#log").scrollHeight);

function redraw() {
  if (!state) return;
  drawTable();
  drawCount(state.count);
  fit($("#felt"));
  showPaidRow($("#pays"));
}

function resume() {
  source.resume?.();
  // The browser gives the keyboard back to the button that opened the dialog, where Enter would open it again.
  focusDock();
}

/**
 * Bring the page to life. `from` has the `api` of its table or room, `key()` for the requests to that, and
 * `resume()`, which is called when a dialog closes.
 */
export function buildScene(from) {
  source = from;
  for (const dialog of all("dialog")) {
    // The `close` event comes a frame later, by when another key may have been pressed.
    new MutationObserver(() => dialog.open || resume()).observe(dialog, { attributeFilter: ["open"] });
  }
  $("#settings-button").addEventListener("click", () => showDialog($("#settings")));
  $("#rules-button").addEventListener("click", () => openRules());
  $("#ledger-button").addEventListener("click", openLedger);
  $("#help-button").addEventListener("click", askForHelp);
  document.addEventListener("keydown", pressKey);
  narrow.addEventListener("change", redraw);
  document.addEventListener("repeated", (/** @type {CustomEvent} */ { detail }) => {
    if (!inDialog()) complain(`that ${detail} came so soon after the last that it was not played`);
  });
  new ResizeObserver(() => fit($("#felt"))).observe($(".stage"));
  new ResizeObserver(() => showPaidRow($("#pays"))).observe($("#pays"));
  new ResizeObserver(scrollLog).observe($("#log").parentElement);
  buildSettings(redraw);
}
