// The table page. It shows what the server sends, sends back clicks, and paces the computers.

import { get, poll, post } from "./api.js";
import { button } from "./controls.js";
import { drawDock, focusDock } from "./dock.js";
import { $, all, el, put, sentence } from "./dom.js";
import { drawFelt, narrow, paysOnFelt } from "./felt.js";
import { fit } from "./fit.js";
import { showHelp, showHint } from "./help.js";
import { withDraft } from "./layout.js";
import { rememberTable } from "./memory.js";
import { clearNews, drawNews } from "./news.js";
import { signed } from "./numbers.js";
import { drawPayTables, showPaidRow } from "./paytable.js";
import { startPicking } from "./picking.js";
import { showRules } from "./rules.js";
import { buildSettings, pace, settings } from "./settings.js";
import { guardAgainstRepeat } from "./taps.js";
import { inButtonWords } from "./words.js";

const API = `/api/tables/${location.pathname.split("/")[2]}`;
const THINK_MS = 750;
const CARD_MS = 110;
const RETRY_MS = 1500;
const SLOW_ROUTES = ["advance", "bets"];
const SOLVING = "Still working it out. Solving a game is slow only the first time…";

let state = null;
let picking = null;
let held = null; // A state that arrived during a pause.
let busy = false;
let timer = null;
let recording = null;
let dealing = null;
let leavings = 0; // How often the cards were put away. An answer from before that is not shown.
let away = false;

const paused = () => Boolean($("dialog[open]"));
const act = (action, more) => send("act", { action, linger: true, ...more });
const complain = (text) => ($("#problem").textContent = text && sentence(text));

/** Ask for a change, and show its result. Returns whether it was made. */
async function send(route, body = {}) {
  if (busy) {
    complain("one moment: the last move is still on its way");
    return false;
  }
  busy = true;
  $("#room").setAttribute("aria-busy", "true");
  const asked = leavings;
  try {
    const [path, click] = [`${API}/${route}`, { version: state.version, ...body }];
    const waiting = () => put($("#prompt"), el("span", { class: "muted" }, SOLVING));
    const next = await (SLOW_ROUTES.includes(route) ? poll(path, click, waiting) : post(path, click));
    if (body.trial) return true;
    if (asked === leavings) show(next);
    else if (!away) await refresh();
    return true;
  } catch (error) {
    if (error.status === undefined) throw error;
    if ([0, 404, 409].includes(error.status)) await refresh();
    // After a lost answer or another window's move, the table itself shows what happened.
    if (error.status && error.status !== 404 && !(error.status === 409 && route === "advance")) {
      complain(["act", "bets"].includes(route) && state ? inButtonWords(error.message, state.view) : error.message);
    }
    if (error.status === 400 && "amount" in body) $("#amount")?.setAttribute("aria-invalid", "true");
    if (route === "advance" && error.status >= 500)
      put(
        $("#actions"),
        el(
          "div",
          { class: "moves" },
          button("Try again", null, () => send(route)),
        ),
      );
    return false;
  } finally {
    busy = false;
    $("#room").removeAttribute("aria-busy");
  }
}

/** The cards go at once, even if the server never answers. */
function hide() {
  putCardsAway();
  comeBack();
}

/** Fetch the table, waiting for the server to come back if it has gone. */
async function refresh() {
  for (;;) {
    try {
      const next = await get(API);
      return away || show(next);
    } catch (error) {
      if (error.status === undefined) throw error;
      complain(
        error.status ? error.message : `${error.message} The table is saved, and goes on when the server is back.`,
      );
      if (error.status) {
        put($("#prompt"));
        return put($("#actions"), el("a", { class: "button primary", href: "/" }, "Back to the lobby"));
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

function show(next) {
  if (paused()) {
    held = next;
    return;
  }
  const earlier = state;
  [state, held] = [next, null];
  const withCards = state.options.find((option) => option.cards);
  const hand = state.view.seats[state.view.to_act]?.hands[state.view.hand];
  picking = withCards ? startPicking(withCards, hand, Boolean(state.casino?.holding), complain) : null;
  const arrivals = drawTable();
  if (!earlier) introduce();
  Object.assign($("#room").dataset, { waiting: state.waiting, version: state.version });
  $("#round").textContent = `Round ${state.round}`;
  $("#help-button").disabled = state.waiting !== "person";
  $("#curtain").hidden = state.waiting !== "curtain";
  complain("");
  showHelp();
  drawLog(earlier);
  drawNews(state);
  drawDock(state, picking, { act, send, hide, offerRecord, complain, redraw, again: () => state && show(state) });
  fit($("#felt"));
  showPaidRow($("#pays"));
  guard();
  waitForCards(arrivals);
  goOn(arrivals);
}

/** Draw the felt and the pay tables, and return how many cards arrive. */
function drawTable() {
  const tables = paysOnFelt(state) ? [] : drawPayTables(state);
  put($("#pays"), el("div", { class: "columns" }, tables)).hidden = !tables.length;
  return drawFelt($("#felt"), withDraft(state), picking, act);
}

const guard = () => guardAgainstRepeat(all(".moves button, .for-sale, .spot button"));

/** Hold back all that tells the result until the last card has landed. */
function waitForCards(arrivals) {
  const moving = state.view.over && arrivals > 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const delay = moving ? (arrivals + 2) * CARD_MS * pace() : 0;
  clearTimeout(dealing);
  $("#room").classList.toggle("dealing", delay > 0);
  dealing = setTimeout(() => $("#room").classList.remove("dealing"), delay);
}

/** As a shared screen is left, take every trace of a person's cards off it. Back may bring the page back as it is. */
function putCardsAway() {
  if (!state || state.players.filter((player) => !player.bot).length < 2) return;
  leavings++;
  away = true;
  clearTimeout(timer);
  if (state.view.seat === null && !held) return;
  [state, held, picking] = [null, null, null];
  for (const dialog of all("dialog")) dialog.close();
  for (const part of ["#felt", "#pays", "#log", "#prompt", "#actions", "#curtain-name"]) put($(part));
  clearNews();
  showHelp();
  $("#help-button").disabled = true;
  $("#curtain").hidden = false;
  $("#room").dataset.waiting = "curtain";
}

function comeBack() {
  away = false;
  refresh();
}

function introduce() {
  rememberTable(state.id);
  document.title = `${state.title} · rulekit`;
  $("#title").textContent = $("#rules-title").textContent = state.title;
  const name = encodeURIComponent(state.variant);
  for (const link of all(".edit-link")) link.href = `/editor?from=${name}&table=${state.id}`;
  $("#card-link").href = `/card?table=${state.id}&players=${state.players.length}`;
  $("#new-window").onclick = () =>
    window.open(`/?new=${name}`, "_blank", `noopener,width=${outerWidth},height=${outerHeight}`);
}

function goOn(arrivals = 0) {
  clearTimeout(timer);
  if (state?.waiting !== "computer" || paused()) return;
  // Nobody wants to wait for a round that they have left.
  const watching = state.players.every((player) => player.bot || state.view.seats[player.seat].out);
  // Nor for each computer's each bet, before there is a card to think about.
  const betting = state.casino && !state.view.events.some((event) => event.kind === "deal");
  const delay = (THINK_MS * (betting ? 0.2 : watching ? 0.5 : 1) + arrivals * CARD_MS) * pace();
  timer = setTimeout(() => (busy ? goOn() : send("advance")), delay);
}

function drawLog(earlier) {
  const log = $("#log");
  const lines = [...state.notices, ...state.log];
  const kinds = [...state.notices.map(() => "notice"), ...state.view.events.map((event) => event.kind)];
  // Only what is new is added, so that a screen reader says each line once.
  if (earlier?.round !== state.round) put(log);
  lines.forEach((line, at) => {
    const item = log.children[at] ?? log.appendChild(el("li", { "data-kind": kinds[at] }));
    if (item.textContent !== line) item.textContent = line;
  });
  scrollLog();
}

function offerRecord(player) {
  recording = state.players.indexOf(player);
  $("#record-score").textContent = `${signed(player.winnings)} at ${state.title}`;
  $("#record-name").value = player.name;
  $("#record-problem").textContent = "";
  open($("#record"));
  $("#record-name").select();
}

async function saveRecord(event) {
  event.preventDefault();
  if (busy) return;
  busy = true;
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
    $("#record-problem").textContent = error.status ? sentence(error.message) : unknown;
  } finally {
    busy = false;
  }
}

async function askForHelp() {
  const asked = state;
  showHelp(el("p", { class: "muted" }, "Working it out…"));
  try {
    const waiting = () => state === asked && !$("#help").hidden && showHelp(el("p", { class: "muted" }, SOLVING));
    const hint = await poll(`${API}/help`, { version: asked.version }, waiting);
    if (hint && state === asked) showHint(hint, state, picking);
  } catch (error) {
    if (state === asked) showHelp(el("p", { class: "error" }, sentence(error.message)));
  }
}

function open(dialog) {
  dialog.showModal();
  clearTimeout(timer);
}

function pressKey(event) {
  if (paused() || event.ctrlKey || event.metaKey || event.altKey) return;
  // A key that is held down must not play turn after turn.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.repeat || !settings.shortcuts || event.target.matches("input")) return;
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
  fit($("#felt"));
  showPaidRow($("#pays"));
}

function resume() {
  if (held) show(held);
  else goOn();
  // The browser gives the keyboard back to the button that opened the dialog, where Enter would open it again.
  focusDock();
  guard();
}

for (const dialog of all("dialog")) {
  dialog.addEventListener("close", resume);
  $(".close", dialog).addEventListener("click", () => dialog.close());
}
$("#settings-button").addEventListener("click", () => open($("#settings")));
$("#rules-button").addEventListener("click", () => {
  open($("#rules"));
  showRules($("#rules-text"), `${API}/rules`);
});
$("#help-button").addEventListener("click", askForHelp);
$("#record form").addEventListener("submit", saveRecord);
document.addEventListener("keydown", pressKey);
narrow.addEventListener("change", redraw);
addEventListener("pagehide", putCardsAway);
addEventListener("pageshow", (event) => event.persisted && comeBack());
document.addEventListener("visibilitychange", () => (document.hidden ? putCardsAway() : away && comeBack()));
document.addEventListener("repeated", () => complain("that tap came so soon after the last that it was not played"));
new ResizeObserver(() => fit($("#felt"))).observe($(".stage"));
new ResizeObserver(() => showPaidRow($("#pays"))).observe($("#pays"));
new ResizeObserver(scrollLog).observe($("#log").parentElement);
buildSettings(redraw);
refresh();
