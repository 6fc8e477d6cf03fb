// Composing a schedule in the lobby. The server checks it as it is typed, and puts it into words.

import { Latest, post, wasDropped } from "./api.js";
import { showDialog } from "./dialogs.js";
import { $, all, el, put, sentence } from "./dom.js";
import { recall, remember } from "./memory.js";

const TYPING_MS = 250;

const checking = new Latest();
const form = $("#compose form");
const fields = [...form.querySelectorAll("[name]")];
const field = (name) => form.elements.namedItem(name);
const valueKey = (input) => (input.type === "checkbox" ? "checked" : "value");

let variants = [];
let games = [];
let onward = null;
let typing = null;

/** Open the form as it was last left. `then` is given the schedule, as `openSetup` takes it. */
export function openComposer(known, then) {
  variants = known.filter((variant) => !variant.problem).toSorted((one, other) => one.title.localeCompare(other.title));
  onward = then;
  const last = recall("localStorage", "composed", {});
  games = (Array.isArray(last.games) ? last.games : []).filter((game) => titleOf(game?.variant));
  for (const input of fields) input[valueKey(input)] = last[input.name] ?? input[valueKey(input)];
  const group = (label, forPot) =>
    el(
      "optgroup",
      { label },
      variants.map(({ name, for_pot }) => for_pot === forPot && el("option", { value: name }, titleOf(name))),
    );
  const prompt = el("option", { value: "" }, "Add a game…");
  put($("#add-game"), prompt, group("For a pot", true), group("Against a dealer", false));
  drawGames();
  showDialog($("#compose"));
}

function titleOf(name) {
  const variant = variants.find((each) => each.name === name);
  return variant?.saved ? `${variant.title} (${name})` : variant?.title;
}

function drawGames() {
  const row = (game, at) => {
    const title = titleOf(game.variant);
    const edit = (face, label, disabled, change) => {
      const onclick = () => {
        change(games.splice(at, 1)[0]);
        drawGames();
        $("#add-game").focus();
      };
      return el("button", { type: "button", class: "quiet", "aria-label": label, disabled, onclick }, face);
    };
    const times = el("input", {
      value: game.times,
      inputmode: "numeric",
      "aria-label": `Multiple of the stakes of ${title}`,
      oninput: () => (game.times = times.value),
    });
    return el(
      "li",
      {},
      el("span", {}, title),
      el("label", {}, "stakes × ", times),
      edit("↑", `Move ${title} up`, at === 0, (taken) => games.splice(at - 1, 0, taken)),
      edit("×", `Take out ${title}`, false, () => {}),
    );
  };
  put($("#chosen-games"), games.map(row));
  changed();
}

const wordsIn = (name) =>
  field(name)
    .value.split(/[\s,]+/)
    .filter(Boolean);

/** The levels as they were typed: multiples of the stakes, or blinds such as `25/50` with any ante as a third part. */
function levels() {
  if (!field("multiples").value.includes("/")) return { times: wordsIn("multiples") };
  const level = (word) => {
    const parts = word.split("/");
    return parts.length === 3 ? { blinds: parts.slice(0, 2), ante: parts[2] } : { blinds: parts };
  };
  return { structure: wordsIn("multiples").map(level) };
}

/** The prizes of a tournament; and its late entries, which end with a level. */
function entries() {
  if (!field("tournament").checked) return {};
  const buyIn = field("buy-in").value.trim();
  const prizes = buyIn ? { buy_in: buyIn, shares: wordsIn("shares") } : null;
  if (!field("rise").value) return { prizes };
  return { prizes, late_entry: field("late-entry").value.trim(), re_entries: field("re-entries").value.trim() };
}

function composed() {
  const rise = field("rise").value;
  return {
    title: field("title").value,
    order: field("order").value,
    tournament: field("tournament").checked,
    games,
    [field("unit").value]: field("spell").value,
    levels: rise ? { ...levels(), [rise]: field("every").value } : null,
    ...entries(),
  };
}

function changed() {
  const rise = field("rise").value;
  for (const part of all("#levels, #levels-note, #late-entries")) part.hidden = !rise;
  $("#entries").hidden = !field("tournament").checked;
  $('[for="every"]').textContent = `${rise === "minutes" ? "Minutes" : "Rounds"} in a level`;
  const values = Object.fromEntries(fields.map((input) => [input.name, input[valueKey(input)]]));
  remember("localStorage", "composed", { ...values, games });
  checking.drop();
  clearTimeout(typing);
  typing = setTimeout(check, TYPING_MS);
}

/** Show the schedule in words, or what is wrong with it. Returns it, unless it is wrong or has changed since. */
async function check() {
  const signal = checking.next();
  const schedule = structuredClone(composed());
  const tell = (words, problem) => {
    $("#compose-words").textContent = words;
    $("#compose-problem").textContent = problem;
  };
  if (!games.length) return tell("Add one game or more.", "");
  try {
    const entry = await post("/api/schedules/check", schedule, { signal });
    tell(entry.lines.join(" "), "");
    return { ...entry, schedule };
  } catch (error) {
    if (!wasDropped(error)) tell("", sentence(error.message));
  }
}

form.addEventListener("input", changed);
field("order").addEventListener("change", () => {
  field("unit").value = field("order").value === "choice" ? "rounds" : "orbits";
  changed();
});
$("#add-game").addEventListener("change", ({ target }) => {
  if (target.value) games.push({ variant: target.value, times: "1" });
  target.value = "";
  drawGames();
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  clearTimeout(typing);
  if (!games.length) $("#add-game").focus();
  const schedule = await check();
  if (!schedule || !$("#compose").open) return;
  $("#compose").close();
  onward(schedule);
});
