// Setting a table up: the form, and the request that starts the game.

import { Latest, post, request, wasDropped } from "./api.js";
import { agree, showDialog } from "./dialogs.js";
import { $, el, put, sentence } from "./dom.js";
import { chosenHouseRules, drawHouseRules } from "./house-rules.js";
import { recall, remember, rememberTable } from "./memory.js";
import { when } from "./numbers.js";
import { keep } from "./room/keys.js";
import { showRules } from "./rules.js";
import { unlessRepeated } from "./taps.js";

const USUAL_SEATS = 4;

const opening = new Latest();

let game = null;
let bots = [];

/** The players that a game starts with when nothing is chosen, or those of an `earlier` table as far as it seats them. */
export function usualPlayers(variant, botNames, earlier = null) {
  const [fewest, most] = variant.seats;
  const count = Math.min(
    most,
    Math.max(fewest, earlier?.players.length ?? (variant.for_pot || variant.schedule ? USUAL_SEATS : 1)),
  );
  // Each keeps the stack that they started with, unless the starting chips are what was changed.
  const again = ({ name, bot, buy_in: stack }) => ({
    name,
    bot,
    stack: earlier.stack === variant.stack ? stack : null,
  });
  const players = earlier?.players.slice(0, count).map(again) ?? [{ name: "", bot: null }];
  if (players.every((player) => player.bot)) players[0] = { name: "", bot: null };
  for (let number = 1; players.length < count; number++) {
    const name = `Computer ${number}`;
    if (!players.some((player) => player.name === name)) players.push({ name, bot: botNames[0] });
  }
  return players;
}

/** Start a table, or a `room`, and go to it. At the cap on tables, the user may agree to close the one left longest. */
export async function start(form, { replace = false, room = false } = {}) {
  try {
    const { id, host_key: host } = await post(room ? "/api/rooms" : "/api/tables", form, { signal: opening.next() });
    if (!room) rememberTable(id);
    else if (!keep(id, { host })) {
      await request("DELETE", `/api/rooms/${id}`, undefined, { key: host });
      throw new Error("this browser may not store the host's key; allow it to keep data for this site");
    }
    location[replace ? "replace" : "assign"](`/${room ? "room" : "table"}/${id}`);
  } catch (error) {
    const idle = error.body?.idle;
    const asked =
      idle &&
      `${sentence(error.message)} Close the ${idle.title} table last played ${when(idle.played)}, to make room?`;
    if (!asked || !(await agree("Make room?", asked, "Close that table"))) throw error;
    await start({ ...form, make_room: idle.token }, { replace, room });
  }
}

/** Open the form for a variant; or for a schedule, whose `schedule` is its name or the form that composes it. */
export function openSetup(variant, botNames, problem = "") {
  [game, bots] = [variant, botNames];
  const name = encodeURIComponent(game.name);
  $("#setup-title").textContent = game.title;
  $("#setup-description").textContent = game.description;
  $("#setup-problem").textContent = problem && sentence(problem);
  $("#setup-edit").href = `/editor?from=${name}`;
  $("#setup-edit").hidden = $("#setup-card").hidden = $("#setup-rules").hidden = Boolean(game.schedule);
  put(
    $("#setup-schedule"),
    game.lines?.map((line) => line !== game.description && el("li", {}, line)),
  );
  $("#room-stack").value = game.stack;
  $("#rebuys").parentElement.hidden = Boolean(game.tournament);
  $("#setup-rules").open = false;
  $("#raise-limit").hidden = !game.betting;
  drawHouseRules(game.house_rules);
  $("#fixed-note").hidden = !game.fixed;
  $("#raises").value = game.raises ?? "";
  $("#max-raise").value = game.max_raise ?? "";
  put($("#seats"), numbers(...game.seats)).value = usualPlayers(game, bots).length;
  put($("#people"));
  put($("#players"));
  drawPlayers();
  nameTheButton();
  showDialog($("#setup"));
}

const numbers = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => el("option", {}, from + at));

const houseRulesQuery = () => chosenHouseRules().map((key) => ["house_rules", key]);

function linkTheCard() {
  const query = [["variant", game.name], ["players", $("#seats").value], ...houseRulesQuery()];
  $("#setup-card").href = `/card?${new URLSearchParams(query)}`;
}

/** Have the rules in words, and the link to the rule card, follow the house rules that are ticked. */
function previewRules() {
  linkTheCard();
  if (!$("#setup-rules").open) return;
  const query = new URLSearchParams(houseRulesQuery());
  showRules($("#rules-text"), `/api/variants/${encodeURIComponent(game.name)}/rules?${query}`);
}

function drawPlayers() {
  const seats = Number($("#seats").value);
  linkTheCard();
  const people = Math.min(seats, Number($("#people").value) || 1);
  put($("#people"), numbers(1, seats)).value = people;
  const rows = new Map([...$("#players").children].map((row) => [row.dataset.who, row]));
  const names = recall("localStorage", "names", []);
  const wanted = Array.from({ length: seats }, (_, at) => {
    const who = at < people ? `Player ${at + 1}` : `Computer ${at - people + 1}`;
    return rows.get(who) ?? playerRow(who, at < people, at < people ? names[at] : "");
  });
  put($("#players"), wanted);
}

function playerRow(who, person, name) {
  return el(
    "div",
    { class: "player", "data-who": who },
    el("input", {
      class: "name",
      value: name,
      placeholder: who,
      maxlength: 40,
      autocomplete: "off",
      "aria-label": `Name of ${who}`,
    }),
    person
      ? el("span", { class: "muted" }, "person")
      : el(
          "select",
          { "aria-label": `Style of ${who}` },
          bots.map((bot) => el("option", {}, bot)),
        ),
    el("input", {
      class: "stack",
      value: game.stack,
      inputmode: "decimal",
      autocomplete: "off",
      "aria-label": `Stack of ${who}`,
    }),
  );
}

function submit(event) {
  event.preventDefault();
  unlessRepeated("start", startFromForm);
}

async function startFromForm() {
  const players = [...$("#players").children].map((row) => ({
    name: $(".name", row).value,
    bot: $("select", row)?.value ?? null,
    stack: $(".stack", row).value,
  }));
  // A limit that was left alone is not sent, so a file whose rounds differ keeps them as they are.
  const changed = (box, usual) => (!game.betting || box.value.trim() === String(usual ?? "") ? null : box.value);
  const limits = { raises: changed($("#raises"), game.raises), max_raise: changed($("#max-raise"), game.max_raise) };
  const played = game.schedule ? { schedule: game.schedule } : { variant: game.name, ...limits };
  const rules = { ...played, house_rules: chosenHouseRules() };
  try {
    if ($("#own-devices").checked) {
      const rebuys = $("#rebuys").checked && !game.tournament;
      await start({ ...rules, stack: $("#room-stack").value, rebuys }, { room: true });
    } else {
      await start({ ...rules, players });
      const names = players.filter((player) => !player.bot).map((player) => player.name);
      remember("localStorage", "names", names);
    }
    // The form stays while the table's page loads, and must start no other table until Back returns to it.
    await new Promise((shown) => addEventListener("pageshow", shown, { once: true }));
  } catch (error) {
    if (!wasDropped(error)) $("#setup-problem").textContent = sentence(error.message);
  }
}

const nameTheButton = () => ($("#start").textContent = $("#own-devices").checked ? "Open the table" : "Start");

$("#where").addEventListener("change", nameTheButton);
$("#where").addEventListener("change", previewRules);
$("#house-rules").addEventListener("change", previewRules);
$("#setup-rules").addEventListener("toggle", previewRules);
$("#seats").addEventListener("change", drawPlayers);
$("#people").addEventListener("change", drawPlayers);
$("#setup form").addEventListener("submit", submit);
$("#setup").addEventListener("close", () => opening.drop());
