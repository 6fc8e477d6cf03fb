// What the server makes of the draft as it changes: its problems, its XML, its rules in words and its house edge.

import { post } from "../js/api.js";
import { all, el, put, sentence } from "../js/dom.js";
import { sideBetNames, stakeNames } from "./context.js";
import { childrenOf, draft, family, wire } from "./draft.js";
import { inherited } from "./fields.js";
import { setFindings } from "./problems.js";
import { button, byId, refreshAll } from "./view.js";

const REVIEW_AFTER = 150;
const EDGE_AFTER = 350;
const SLOW_AFTER = 3000;
const SLOW = "Working it out. A large game can take a minute; go on editing, and it starts again with the new rules.";

let timer = null;
let asking = new AbortController();
let analysis = { rules: null, asking: new AbortController(), timer: null };

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const percent = (edge) => `${(edge * 100).toFixed(3).replace("-", "−")}%`;

function setStatus(state, text) {
  byId("status").dataset.state = state;
  if (text !== byId("status").textContent) byId("status").textContent = text;
}

/** Reviews the draft once the typing pauses. */
export function reviewSoon() {
  asking.abort();
  clearTimeout(timer);
  byId("editor").setAttribute("aria-busy", "true");
  timer = setTimeout(review, REVIEW_AFTER);
}

/** Reviews the draft now. Gives the answer, or null if there is none or the draft has changed meanwhile. */
export async function review() {
  asking.abort();
  clearTimeout(timer);
  asking = new AbortController();
  const { root, places } = wire();
  let answer = null;
  try {
    answer = await post("/api/editor/review", { root }, asking);
  } catch (error) {
    if (error.name === "AbortError") return null;
    setStatus("problem", "Not checked");
    setFindings({ problems: [], warnings: [] }, places);
    put(byId("findings"), el("li", { class: "ed-problem" }, sentence(error.message), " ", retry(review)));
  }
  if (answer) show(answer, places);
  followEdge(answer?.analysis ?? null, root);
  byId("editor").removeAttribute("aria-busy");
  return answer;
}

const retry = (onclick) => button({ class: "ed-small", onclick }, "Try again");

function show(answer, places) {
  const { problems, warnings, xml, rules } = answer;
  setFindings(answer, places);
  for (const [at, ranking] of (answer.rankings ?? []).entries())
    inherited.set(childrenOf(draft.root, "ranking")[at].id, ranking);
  refreshAll();
  if (problems.length) setStatus("problem", counted(problems.length, "problem"));
  else if (warnings.length) setStatus("warning", `Playable, ${counted(warnings.length, "warning")}`);
  else setStatus("ok", "Ready to play");
  put(byId("xml"), xml.trimEnd().split("\n").map(xmlLine));
  const sections = rules.map(({ heading, lines }) => [el("h3", {}, heading), lines.map((line) => el("p", {}, line))]);
  put(
    byId("words"),
    rules.length ? sections : el("p", { class: "muted" }, "The rules appear once the problems are mended."),
  );
}

function xmlLine(line) {
  const parts = line.split(/(<!--.*-->|"[^"]*"|<[/?]?[\w-]+|[/?]?>)/).map((part, at) => {
    const kind = part.startsWith("<!--") ? "note" : part.startsWith('"') ? "value" : "tag";
    return at % 2 ? el("span", { class: `ed-xml-${kind}` }, part) : part;
  });
  return el("span", { class: "ed-line", style: { "--indent": line.search(/\S|$/) } }, parts, "\n");
}

/** `rules` stands for everything that the edge depends on, and is null while there is nothing to analyse. */
function followEdge(rules, root) {
  for (const part of all(".ed-edge")) part.hidden = family() !== "dealer";
  if (rules !== null && rules === analysis.rules) return;
  // The server ends the analysis of a request that is dropped.
  analysis.asking.abort();
  clearTimeout(analysis.timer);
  analysis = { rules, asking: new AbortController(), timer: null };
  if (rules === null) return showEdge("none", "–", "It appears once the game is playable.");
  showEdge("working", "working…", "Working it out.");
  analysis.timer = setTimeout(() => askEdge(rules, root), EDGE_AFTER);
}

async function askEdge(rules, root) {
  let edge;
  const own = analysis;
  own.timer = setTimeout(() => showEdge("working", "working…", SLOW), SLOW_AFTER);
  try {
    edge = await post("/api/editor/edge", { root }, own.asking);
  } catch (error) {
    if (error.name === "AbortError") return;
    edge = { status: "unavailable", message: error.message };
  }
  clearTimeout(own.timer);
  if (own !== analysis) return;
  if (edge.status === "too-large") return showEdge("none", "too large", sentence(edge.message));
  if (edge.status !== "ok") {
    const again = () => {
      analysis.rules = null;
      followEdge(rules, root);
    };
    return showEdge("none", "not known", [sentence(edge.message), " ", retry(again)]);
  }
  const who = edge.house_edge < 0 ? "The player has the advantage. " : "";
  const wager = stakeNames().length > 1 ? ` (${stakeNames()[0]})` : "";
  // A further wager that backs a board comes with the side bets.
  const kind = (name) => (stakeNames().includes(name) && !sideBetNames().includes(name) ? "Wager on" : "Side bet");
  showEdge(
    "ok",
    `${edge.exact ? "" : "≈ "}${percent(edge.house_edge)}`,
    `${who}${edge.exact ? "Exact" : "Not exact"}, as a share of the first wager${wager}.`,
    ...edge.notes.map(sentence),
  );
  byId("edge-notes").append(...edge.bets.map((bet) => payTable(`${kind(bet.name)} ${bet.name}`, bet)));
}

/** A bet's edge, and the chance and the return of each of its rows. */
function payTable(name, bet) {
  const line = (tag, first, ...cells) =>
    el(
      "tr",
      {},
      el("th", {}, first),
      cells.map((cell) => el(tag, {}, cell)),
    );
  const oneIn = (chance) => (1 / chance).toLocaleString("en", { maximumFractionDigits: 0 });
  const often = (chance) => (chance < 1e-14 ? "never" : chance < 0.001 ? `1 in ${oneIn(chance)}` : percent(chance));
  const rows = bet.rows.map((row) => line("td", row.name, row.odds, often(row.probability), percent(row.value)));
  return el(
    "div",
    { class: "ed-bet" },
    el("h3", {}, `${name}: ${bet.exact ? "" : "≈ "}${percent(bet.house_edge)}`),
    el("table", {}, el("thead", {}, line("th", "Row", "Pays", "Chance", "Return")), el("tbody", {}, rows)),
    el("p", {}, `Hit rate ${percent(bet.hit_rate)}, standard deviation ${bet.standard_deviation.toFixed(2)}.`),
    bet.notes.map((note) => el("p", {}, sentence(note))),
  );
}

function showEdge(state, figure, ...lines) {
  byId("edge").dataset.state = state;
  byId("edge-progress").hidden = state !== "working";
  byId("edge-figure").textContent = byId("edge-brief").textContent = figure;
  // The old tables stay, greyed, while the new ones are worked out, so that the page does not jump at every edit.
  const stale = state === "working" ? all("#edge-notes .ed-bet") : [];
  put(
    byId("edge-notes"),
    lines.map((line) => el("p", {}, line)),
    stale,
  );
}
