// The rule card: a game on one printed page, with how often each kind of hand wins it, or the edge of each bet.

import { get, poll, post } from "./api.js";
import { $, capital, el, put, sentence } from "./dom.js";
import { ANALYSIS_LIMIT_MS, edgeText } from "./edges.js";
import { counted } from "./numbers.js";
import { bestKey, keysOf, pageOf } from "./room/keys.js";

// The height that both A4 and Letter leave between the margins, less a little for rounding.
const PAGE_PX = (248 / 25.4) * 96;
const LARGEST_PT = 11.5;
const SMALLEST_PT = 6.5;
const USUAL_PLAYERS = 6;

const query = new URLSearchParams(location.search);
const kind = ["table", "room"].find((each) => query.has(each)) ?? "variant";
const name = query.get(kind);
const api = `/api/${kind}s/${encodeURIComponent(name)}`;
const key = kind === "room" ? bestKey(keysOf(name)).key : undefined;
// Only a room keeps its past hands.
const hand = kind === "room" && query.has("hand") ? Number(query.get("hand")) : null;
const ofHand = hand === null ? "" : `?hand=${hand}`;
// A table or a room knows its own house rules.
const houseRules = new URLSearchParams(query.getAll("house_rules").map((rule) => ["house_rules", rule]));
const wins = el("section", { id: "wins" });
const edges = el("section", { id: "edges" });

const points = (chance) => (chance * 100).toFixed(1);

function drawCard(title, { about, steps, betting, sections, for_pot: forPot }) {
  const step = ({ lines, bet, terms }) =>
    el("li", {}, el("span", {}, lines.join(" "), terms && [" ", el("i", {}, terms)]), bet && el("b", {}, bet));
  const section = ({ heading, lines }) =>
    el(
      "section",
      {},
      el("h2", {}, heading),
      lines.map((line) => el("p", {}, line)),
    );
  put(
    $("#sheet"),
    el("header", {}, el("h1", {}, title), el("p", {}, about.join(" "))),
    el("h2", {}, "A round"),
    el("ol", {}, steps.map(step)),
    el(
      "div",
      { class: "columns" },
      betting && section({ heading: "Betting", lines: [betting] }),
      sections.map(section),
    ),
    forPot ? wins : edges,
  ).hidden = false;
}

function drawWins({ players, rounds, assumed, shares }) {
  const table = ({ name: share, hands }) => {
    const most = Math.max(...hands.map(({ chance }) => chance));
    const row = ({ hand: made, chance, stderr }) =>
      el(
        "tr",
        {},
        el("th", { scope: "row" }, capital(made)),
        el("td", {}, chance < 0.0005 ? "<0.1%" : `${points(chance)}%`),
        el("td", { class: "margin" }, `± ${points(Math.max(stderr, 0.001))}`),
        el("td", { class: "bar", "aria-hidden": "true" }, el("div", { style: { width: `${points(chance / most)}%` } })),
      );
    return el("table", {}, shares.length > 1 && el("caption", {}, capital(share)), el("tbody", {}, hands.map(row)));
  };
  const basis = [
    `An estimate from ${rounds.toLocaleString("en")} round${rounds === 1 ? "" : "s"} in which nobody folds.`,
    ...assumed,
    "± is one standard error, in points. A hand that never won is left out.",
  ];
  showWins(players, el("div", { class: "tables" }, shares.map(table)), el("p", { class: "basis" }, basis.join(" ")));
}

function showWins(players, ...parts) {
  put(wins, el("h2", {}, `How often each hand wins, with ${counted(players, "player")}`), parts);
  fitPage();
}

async function countWins() {
  const players = Number($("#players").value);
  const wanted = () => players === Number($("#players").value);
  query.set("players", String(players));
  history.replaceState(null, "", `?${query}`);
  setBusy(true);
  showWins(players, el("p", { class: "basis", role: "status" }, "Dealing the rounds…"));
  try {
    const answer = await (kind === "room"
      ? poll(`${api}/winning-hands`, { hand, players }, wanted, { key })
      : poll("/api/winning-hands", { [kind]: name, players }, wanted));
    if (answer && wanted()) drawWins(answer);
  } catch (error) {
    if (wanted()) showWins(players, el("p", { class: "basis", role: "alert" }, sentence(error.message)));
  }
  if (wanted()) setBusy(false);
}

function showEdges(...parts) {
  put(edges, el("h2", {}, "House edge"), parts);
  fitPage();
}

function drawEdges(answer) {
  const bets = [answer, ...answer.bets];
  const basis = [answer.upper_bound ? "For each chip first staked." : "With best play, for each chip first staked."];
  if (bets.some((bet) => bet.stderr)) basis.push("± is one standard error, in points.");
  for (const bet of bets) basis.push(...bet.notes.map((note) => `${bet.name}: ${sentence(note)}`));
  const figures = bets.map((bet) => el("span", {}, `${bet.name} `, el("b", {}, edgeText(bet))));
  showEdges(el("p", { class: "figures" }, figures), el("p", { class: "basis" }, basis.join(" ")));
}

async function findEdges() {
  edges.ariaBusy = "true";
  showEdges(el("progress", { "aria-label": "Working out the house edge" }));
  try {
    const answer = await post(`${api}/edges${ofHand}`, {}, { key, limit: ANALYSIS_LIMIT_MS });
    if (answer.status !== "ok") throw new Error(answer.message);
    drawEdges(answer);
  } catch (error) {
    showEdges(el("p", { class: "basis", role: "alert" }, sentence(error.message)));
  }
  edges.ariaBusy = "false";
}

/** The card is not printed while its figures are on their way. */
function setBusy(busy) {
  wins.ariaBusy = String(busy);
  $("#print").disabled = busy;
}

/** Choose the largest type in which the card fits a page, by laying it out at a page's width. */
function fitPage() {
  const sheet = $("#sheet");
  const fits = (size) => {
    sheet.style.setProperty("--type", `${size}pt`);
    return sheet.offsetHeight <= PAGE_PX;
  };
  sheet.classList.add("on-paper");
  let size = LARGEST_PT;
  while (!fits(size) && size > SMALLEST_PT) size -= 0.25;
  $("#too-long").hidden = fits(size);
  sheet.classList.remove("on-paper");
}

async function main() {
  if (!name) throw new Error("choose a game in the lobby, and then its rule card");
  const { title, card } = await get(`${api}/rules${kind === "variant" ? `?${houseRules}` : ofHand}`, { key });
  document.title = `${title}: rule card · rulekit`;
  const back = kind === "room" ? pageOf(keysOf(name)) : `/table/${encodeURIComponent(name)}`;
  if (kind !== "variant") Object.assign($("#back"), { href: back, hidden: false });
  drawCard(title, card);
  fitPage();
  if (!card.for_pot) {
    // A large game takes a minute, and its card can be printed meanwhile, without the edges.
    setBusy(false);
    return findEdges();
  }
  const [fewest, most] = card.seats;
  const options = Array.from({ length: most - fewest + 1 }, (_, more) => el("option", {}, fewest + more));
  const asked = Math.round(Number(query.get("players"))) || USUAL_PLAYERS;
  put($("#players"), options).value = Math.min(most, Math.max(fewest, asked));
  $("#choose-players").hidden = false;
  await countWins();
}

$("#players").addEventListener("change", countWins);
$("#print").addEventListener("click", () => print());
main().catch((error) => ($("#problem").textContent = sentence(error.message)));
