// The table page. It shows what the server sends, sends back clicks, and paces the computers.

import { get, post } from "./api.js";
import { button, question, turnControls } from "./controls.js";
import { $, el, put, sentence } from "./dom.js";
import { drawFelt, narrow } from "./felt.js";
import { showHelp, showHint } from "./help.js";
import { rememberTable } from "./memory.js";
import { chips, signed } from "./numbers.js";
import { showRules } from "./rules.js";
import { buildSettings, pace, settings } from "./settings.js";

const API = `/api/tables/${location.pathname.split("/")[2]}`;
const THINK_MS = 750;
const CARD_MS = 110;
const RETRY_MS = 1500;

let state = null;
let picking = null;
let held = null; // A state that arrived during a pause.
let busy = false;
let timer = null;
let recording = null;

const paused = () => Boolean($("dialog[open]"));
const act = (action, more) => send("act", { action, ...more });
const complain = (text) => ($("#problem").textContent = text && sentence(text));

/** Ask for a change, and show its result. Returns whether it was made. */
async function send(route, body = {}) {
  if (busy) return false;
  busy = true;
  $("#room").setAttribute("aria-busy", "true");
  try {
    show(await post(`${API}/${route}`, { version: state.version, ...body }));
    return true;
  } catch (error) {
    if (error.status === undefined) throw error;
    if ([0, 404, 409].includes(error.status)) await refresh();
    // After a lost answer or another window's move, the table itself shows what happened.
    if (error.status && error.status !== 404 && !(error.status === 409 && route === "advance")) complain(error.message);
    if (error.status === 400 && "amount" in body) $("#amount")?.setAttribute("aria-invalid", "true");
    if (route === "advance" && error.status >= 500) put($("#actions"), el("div", { class: "moves" }, button("Try again", null, () => send(route))));
    return false;
  } finally {
    busy = false;
    $("#room").removeAttribute("aria-busy");
  }
}

/** Fetch the table, waiting for the server to come back if it has gone. */
async function refresh() {
  for (;;) {
    try {
      return show(await get(API));
    } catch (error) {
      if (error.status === undefined) throw error;
      complain(error.status ? error.message : `${error.message} The table is saved, and goes on when the server is back.`);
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
  const discard = state.options.find((option) => option.cards);
  picking = discard ? startPicking(discard) : null;
  const arrivals = drawFelt($("#felt"), state, picking, act);
  if (!earlier) introduce();
  Object.assign($("#room").dataset, { waiting: state.waiting, version: state.version });
  $("#round").textContent = `Round ${state.round}`;
  $("#help-button").disabled = state.waiting !== "person";
  $("#curtain").hidden = state.waiting !== "curtain";
  complain("");
  showHelp();
  drawLog(earlier);
  drawDock();
  if (state.waiting === "person") $(".seat.acting").scrollIntoView({ block: "nearest" });
  goOn(arrivals);
}

function introduce() {
  rememberTable(state.id);
  document.title = `${state.title} · rulekit`;
  $("#title").textContent = $("#rules-title").textContent = state.title;
  const name = encodeURIComponent(state.variant);
  for (const link of document.querySelectorAll(".edit-link")) link.href = `/editor?from=${name}&table=${state.id}`;
  $("#new-window").onclick = () => window.open(`/?new=${name}`, "_blank", `noopener,width=${outerWidth},height=${outerHeight}`);
}

function goOn(arrivals = 0) {
  clearTimeout(timer);
  if (state?.waiting !== "computer" || paused()) return;
  // Nobody wants to wait for a round that they have left.
  const watching = state.players.every((player) => player.bot || state.view.seats[player.seat].out);
  const delay = (THINK_MS * (watching ? 0.5 : 1) + arrivals * CARD_MS) * pace();
  timer = setTimeout(() => (busy ? goOn() : send("advance")), delay);
}

function startPicking({ cards, max }) {
  const mark = () => {
    document.querySelectorAll(".pick").forEach((slot, at) => slot.setAttribute("aria-pressed", picker.chosen.has(at)));
    picker.changed();
  };
  const picker = {
    chosen: new Set(),
    toggle(at) {
      const full = !picker.chosen.has(at) && picker.chosen.size >= max;
      complain(full ? `you may discard at most ${max}` : "");
      if (!full && !picker.chosen.delete(at)) picker.chosen.add(at);
      mark();
    },
    choose(wanted) {
      picker.chosen.clear();
      for (const card of wanted) picker.chosen.add(cards.findIndex((each, at) => each === card && !picker.chosen.has(at)));
      mark();
    },
  };
  return picker;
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

function drawDock() {
  const { waiting, view, players } = state;
  const name = el("bdi", {}, players.find((player) => player.seat === view.to_act)?.name);
  const actions = $("#actions");
  if (waiting === "person") {
    put($("#prompt"), el("strong", {}, name), `, ${question(state)}`);
    put(actions, turnControls(state, act, picking));
  } else if (waiting === "computer") {
    put($("#prompt"), el("span", { class: "muted" }, name, " is thinking…"));
    put(actions);
  } else if (waiting === "curtain") {
    put($("#curtain-name"), name.textContent);
    put($("#prompt"), "Pass the screen to ", el("strong", {}, name));
    // Not the default button: one Enter too many would show the next person's cards.
    put(actions, el("div", { class: "moves" }, button("Show my cards", "v", () => send("look"), { class: "primary" })));
  } else {
    put($("#prompt"), el("ul", { id: "result" }, results().map((line) => el("li", {}, line))));
    put(actions, el("div", { class: "moves" }, endButtons()));
  }
  // The old buttons have gone, and the keyboard's place with them.
  if (document.activeElement === document.body || document.activeElement === actions) {
    ($("[data-default]", actions) ?? actions).focus({ preventScroll: true });
  }
}

/** Who won and why: every pot, or against a dealer the people's own bets. */
function results() {
  const people = state.players.filter((player) => !player.bot).map((player) => player.seat);
  const tells = ({ kind, seat }) => kind === "win" || (kind.startsWith("settle") && people.includes(seat));
  return state.log.filter((_, at) => tells(state.view.events[at]));
}

function endButtons() {
  const people = state.players.filter((player) => !player.bot);
  const records = people.filter((player) => player.may_record).map((player) =>
    button(people.length > 1 ? `Save record for ${player.name}` : "Save record", null, () => offerRecord(player)),
  );
  const broke = people.filter((player) => player.broke);
  const label = broke.length ? `Buy in again for ${broke.map((player) => chips(player.buy_in)).join(" and ")}` : "Next round";
  return [records, button(label, "n", () => send("deal"), { class: "primary", "data-action": "deal", "data-default": true })];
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
    const next = await post(`${API}/record`, { version: state.version, player: recording, name: $("#record-name").value });
    $("#record").close();
    show(next);
    $("#prompt").append(el("span", { class: "saved" }, "Record saved. ", el("a", { href: "/records" }, "See the records")));
  } catch (error) {
    $("#record-problem").textContent = sentence(error.message);
  } finally {
    busy = false;
  }
}

async function askForHelp() {
  const asked = state;
  showHelp(el("p", { class: "muted" }, "Working it out…"));
  try {
    const hint = await post(`${API}/help`, { version: asked.version });
    if (state === asked) showHint(hint, state, picking);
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
  const target = /^[1-9]$/.test(key)
    ? document.querySelectorAll(".pick")[key - 1]
    : [...document.querySelectorAll("[data-key]")].find((node) => node.dataset.key === key);
  if (!target) return;
  event.preventDefault();
  if (target.matches("#actions .primary") && $("#amount")) $("#amount").focus();
  else target.click();
}

const scrollLog = () => ($("#log").parentElement.scrollTop = $("#log").scrollHeight);
const redraw = () => state && drawFelt($("#felt"), state, picking, act);

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", () => (held ? show(held) : goOn()));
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
// A page restored by the Back button may hold cards that belong behind the curtain.
addEventListener("pageshow", (event) => event.persisted && refresh());
new ResizeObserver(scrollLog).observe($("#log").parentElement);
buildSettings(redraw);
refresh();
