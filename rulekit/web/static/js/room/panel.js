// Who is at the table, one's own seat, and the host's controls. They fill the waiting room, and later a dialog.

import { get, post } from "../api.js";
import { button } from "../controls.js";
import { agree } from "../dialogs.js";
import { $, el, put, sentence } from "../dom.js";
import { recall, remember } from "../memory.js";
import { chips, counted, money, ordinal } from "../numbers.js";
import { reEntryLabel } from "../schedule.js";
import { unlessRepeated } from "../taps.js";
import { absenceOf } from "../words.js";
import { API, asHost, ID, keys, UNSURE } from "./address.js";
import { invitation, loadInvitation } from "./invitation.js";
import { addGuest, keep } from "./keys.js";
import { mayClose } from "./list.js";

const CLOCKS = [0, 15, 30, 45, 60, 120, 300];
const PACES = { slow: "Slow", normal: "Normal", fast: "Fast", instant: "Instant" };
const LEAVE =
  "Chips that you have bet stay in the round, where your seat checks, stands or gives up. It adds none, unless the rules force a bet such as a bring-in.";
const SAME_LINE = "If you are, what you won or lost is still yours in the ledger. If not, you need another name.";
const OLD_LINK = "this invitation no longer works; ask the host for the new one";

const problem = el("p", { id: "panel-problem", class: "error", role: "alert" });
const [seat, people, hosting, running] = ["seat", "people", "hosting", "running"].map((id) => el("section", { id }));
const houseRules = el("section", { id: "room-rules" });
export const panel = el(
  "div",
  { id: "panel" },
  invitation,
  el("div", {}, seat, people, hosting, houseRules, problem, running),
);

const drawn = new Map();
let page = null;
let latest = null;
let lists = { bots: [], variants: [] };
let lastRequest = null; // The latest to be made. The next waits for it.

export const ownPlayer = ({ players, room }) => players.find((player) => player.id === room.you && !player.left);

/** `to` has `connect()`, for when the keys have changed, and `seat(route, body)`, which throws a refusal. */
export async function buildPanel(to) {
  page = to;
  invitation.hidden = hosting.hidden = houseRules.hidden = !keys().host;
  if (!keys().host) return;
  loadInvitation();
  const [bots, variants] = await Promise.all(["bots", "variants"].map((name) => get(`/api/${name}`).catch(() => [])));
  lists = { bots, variants: variants.filter((variant) => !variant.problem) };
  if (latest) drawPanel(latest);
}

/** Bring the panel up to date. A part is redrawn only if it has changed, so a push takes nothing from under a finger. */
export function drawPanel(state) {
  latest = state;
  const { room, schedule, waiting } = state;
  const me = ownPlayer(state);
  const present = state.players.filter((player) => !player.left);
  const locked = Boolean(schedule?.tournament && state.round);
  const part = (node, draw, ...facts) => {
    const signature = JSON.stringify(facts);
    if (drawn.get(node) !== signature) put(node, draw(...facts));
    drawn.set(node, signature);
  };
  const brief = ({ id, name, bot, leaving, ...more }) => ({ id, name, bot, leaving, tags: tagsOf(more, bot, leaving) });
  const rebuy = me?.may_rebuy && !me.rebuying && (locked ? reEntryLabel(schedule) : "Buy in again");
  if (me)
    part(seat, drawSeat, me.sitting_out, me.away, me.leaving, rebuy, locked, !state.round, !room.closed_to_joining);
  else part(seat, drawJoining, room.closed_to_joining, schedule?.buy_in);
  part(people, drawPeople, present.map(brief), room.you, room.watchers, room.seats, lists.bots[0]);
  for (const [at, { stack }] of present.entries()) people.querySelectorAll(".stack")[at].textContent = chips(stack);
  const game = !schedule && (room.next_game ?? state.title);
  const over = waiting === "finished";
  if (keys().host) {
    part(hosting, drawHosting, room.clock ?? 0, room.pace, game, Boolean(room.closed_to_joining), lists.bots);
    part(houseRules, drawHouseRules, room.house_rules_offered, room.house_rules, state.round > 0);
    part(running, drawRunning, room.started, room.paused, over, present.length < room.seats[0] && room.seats[0]);
  }
}

/** Make requests one after another, and show any refusal. `name` is as for `unlessRepeated`. */
function attempt(name, work) {
  return unlessRepeated(name, () => {
    problem.textContent = "";
    lastRequest = Promise.allSettled([lastRequest]).then(work).catch(refuse);
    return lastRequest;
  });
}

function refuse(error) {
  if (error.status === undefined) throw error;
  problem.textContent = sentence(error.message);
  problem.scrollIntoView({ block: "nearest" });
  // A menu or a tick goes back to what is in force.
  drawn.delete(hosting);
  drawn.delete(houseRules);
  drawPanel(latest);
}

const command = (route, body = {}) => attempt(route + JSON.stringify(body), () => asHost("POST", `/${route}`, body));

function tagsOf(player, bot, leaving) {
  const absence = absenceOf({ ...player, bot, leaving });
  const out = player.sitting_out && absence !== "away" && "sitting out";
  return [bot && "computer", player.place && ordinal(player.place), absence, out].filter(Boolean);
}

function drawJoining(closed, buyIn) {
  if (closed) return el("p", { class: "warning" }, sentence(closed));
  const usual = keys().guest ? "" : recall("localStorage", "own name", "");
  const box = el("input", { id: "own-name", value: usual, maxlength: 40, autocomplete: "nickname", required: true });
  const refusal = el("p", { class: "error", role: "alert" });
  const join = async () => {
    const { host, invitation: key, secret: before } = keys();
    // Another tab may have taken a seat since this one was drawn, for this person or for someone else.
    const taken = before && latest.room.you === null;
    if (taken && box.value === keys().name) return page.connect();
    try {
      const former = taken ? undefined : (before ?? keys().former);
      const { secret } = await takeSeat({ name: box.value, former }, host ?? key);
      if (taken) return await becomeAnotherGuest({ secret, former: secret, name: box.value });
      keep(ID, { secret, former: secret, name: box.value, removed: false });
      if (!keys().guest) remember("localStorage", "own name", box.value);
      // The form stays until the seat's own screen comes, and must not take a second seat.
      for (const control of form.elements) control.disabled = true;
      drawn.delete(seat);
      page.connect();
    } catch (error) {
      refusal.textContent = sentence(error.status === 401 ? OLD_LINK : error.message);
    }
  };
  const onsubmit = (event) => {
    event.preventDefault();
    attempt("join", join);
  };
  const form = el(
    "form",
    { onsubmit },
    el("label", { for: "own-name" }, "Your name"),
    el("div", { class: "row" }, box, el("button", { class: "primary" }, "Take a seat")),
    refusal,
    buyIn && el("p", { class: "muted" }, `An entry costs ${money(buyIn)}, which goes to the prizes.`),
    keys().former && el("p", { class: "muted" }, "You keep your line of the ledger and your past hands, by any name."),
    keys().former && joinAsSomeoneElse(),
  );
  return form;
}

/** Ask for a seat. A name alone gives the ledger's line of one who has left only to a guest who says it is theirs. */
async function takeSeat(guest, key) {
  const join = (newcomer) => post(`${API}/join`, { ...guest, newcomer }, { key, unsure: UNSURE });
  try {
    return await join(true);
  } catch (error) {
    if (!error.body?.name_in_ledger) throw error;
    const question = `Are you the ${guest.name.trim()} who played here earlier?`;
    if (!(await agree(question, SAME_LINE, "Yes, I am back", "No, I am new"))) throw error;
    return join(false);
  }
}

const joinAsSomeoneElse = () =>
  button("Join as someone else", null, () => attempt("another", () => becomeAnotherGuest()));

/** Give this tab to someone else, who may have a `seat` already. The browser keeps the keys that it had. */
async function becomeAnotherGuest(seat = {}) {
  const invitation = keys().host ? (await get(`${API}/invitation`, { key: keys().host })).key : keys().invitation;
  location.assign(addGuest(ID, { invitation, ...seat }));
}

function drawSeat(out, away, leaving, rebuy, locked, early, open) {
  if (leaving) return el("p", { class: "muted" }, "You leave when this round ends.");
  const ask = (route, body) => () => attempt(route + JSON.stringify(body), () => page.seat(route, body));
  const leave = async () => {
    if (early || (await agree("Leave the table?", LEAVE, "Leave", "Stay"))) ask("leave")();
  };
  const buttons = [
    (out || away) && button("Deal me in", null, ask("sit-out", { out: false })),
    !(out || away || locked || early) && button("Sit out", null, ask("sit-out", { out: true })),
    rebuy && button(rebuy, null, ask("rebuy")),
    open && joinAsSomeoneElse(),
    !locked && button("Leave the table", null, leave, { class: "quiet" }),
  ];
  return buttons.some(Boolean) && [el("h3", {}, "Your seat"), el("div", { class: "row" }, buttons)];
}

function drawPeople(players, you, watchers, [, most], usualBot) {
  const row = ({ id, name, bot, leaving, tags }) => {
    const remove = async () => {
      if (await agree(`Remove ${name}?`, "They lose their seat.", "Remove")) command("remove", { player: id });
    };
    const handOver = async () => {
      const question = `Give ${name}'s seat and chips to a computer?`;
      if (await agree(question, "This cannot be undone.", "Give the seat"))
        command("remove", { player: id, bot: usualBot });
    };
    const controls = [
      !bot && button("Computer", null, handOver, { "aria-label": `Give the seat of ${name} to a computer` }),
      !leaving && button("Remove", null, remove, { "aria-label": `Remove ${name}` }),
    ];
    return el(
      "li",
      {},
      el(
        "span",
        {},
        el("bdi", {}, name),
        [...(id === you ? ["you"] : []), ...tags].map((tag) => [" ", el("small", {}, tag)]),
      ),
      el("span", { class: "stack" }),
      keys().host && el("span", { class: "row" }, controls),
    );
  };
  const watching = watchers ? `, ${watchers} watching` : "";
  return [
    el("h3", {}, "Players ", el("small", {}, `${players.length} of ${most}${watching}`)),
    players.length ? el("ul", {}, players.map(row)) : el("p", { class: "muted" }, "Nobody has taken a seat yet."),
  ];
}

function menu(label, entries, chosen, change = (_value) => {}) {
  const options = entries.map(([value, text]) => el("option", { value, selected: value === chosen }, text));
  const id = `menu-${label.toLowerCase().replaceAll(" ", "-")}`;
  const select = el("select", { id, onchange: () => change(select.value) }, options);
  return el("div", { class: "field" }, el("label", { for: id }, label), select);
}

function drawHosting(clock, pace, game, full, bots) {
  const clocks = [...new Set([...CLOCKS, clock])].sort((one, other) => one - other);
  const times = clocks.map((seconds) => [seconds, seconds ? `${seconds} seconds` : "No limit"]);
  const styles = menu(
    "Computer's style",
    bots.map((bot) => [bot, bot]),
  );
  const add = () => command("computers", { bot: $("select", styles).value || undefined });
  const games = lists.variants
    .toSorted((one, other) => one.title.localeCompare(other.title))
    .map(({ name, title, saved }) => [name, saved ? `${title} (${name})` : title]);
  return [
    !full && el("div", { class: "row" }, styles, button("Add a computer", null, add, { "data-adds": true })),
    el(
      "div",
      { class: "row" },
      menu("Move clock", times, clock, (seconds) => command("settings", { clock: Number(seconds) })),
      menu("Pace", Object.entries(PACES), pace, (chosen) => command("settings", { pace: chosen })),
    ),
    game &&
      menu("Game of the next round", [["", game], ...games], "", (variant) => variant && command("game", { variant })),
  ];
}

/** A box for each house rule that fits the game. Rules that are on but do not fit it are kept, for a later game. */
function drawHouseRules(offered, on, begun) {
  const send = async (key, wanted) => {
    // Asked for when this request's turn comes, so that two quick ticks both count.
    const { room } = await get(API, { key: keys().host });
    const others = room.house_rules.filter((other) => other !== key);
    await asHost("POST", "/settings", { house_rules: wanted ? [...others, key] : others });
  };
  const row = ({ key, title, about, fixed }) => {
    const onchange = () => {
      const wanted = box.checked;
      attempt(`${key} ${wanted}`, () => send(key, wanted));
    };
    const box = el("input", { type: "checkbox", checked: fixed || on.includes(key), disabled: fixed, onchange });
    return el("label", { title: about }, box, title);
  };
  const legend = el("legend", {}, begun ? "House rules of the next round" : "House rules");
  return offered.length > 0 && el("fieldset", {}, legend, offered.map(row));
}

function drawRunning(started, paused, over, needed) {
  const close = async () => {
    if (await mayClose(latest.room)) attempt("close", () => asHost("DELETE", ""));
  };
  const buttons = [
    button("Close the table", null, close, { class: "quiet" }),
    !over && started && button("Stop after this round", null, () => command("stop")),
    !over &&
      (started || paused) &&
      button(paused ? "Resume" : "Pause", null, () => command("pause", { paused: !paused })),
    !over && !started && button("Start", null, () => command("start"), { class: "primary", disabled: needed > 0 }),
  ];
  return [
    !over && needed && el("p", { class: "muted" }, `It takes at least ${counted(needed, "player")}.`),
    el("div", { class: "buttons" }, buttons),
  ];
}
