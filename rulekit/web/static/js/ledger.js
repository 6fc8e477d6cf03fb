// The ledger: what each player has bought and won, and who pays whom.

import { get, Latest, wasDropped } from "./api.js";
import { el, put, sentence } from "./dom.js";
import { chips, money, ordinal, signed } from "./numbers.js";
import { prizeWords } from "./schedule.js";

const fetching = new Latest();

export const drawNet = (amount, write = chips) =>
  el("b", { class: amount > 0 ? "up" : amount < 0 ? "down" : null }, signed(amount, write));

/** Fill `node` with the ledger that `path` gives. */
export async function showLedger(node, path, options) {
  put(node, el("p", { class: "muted" }, "Adding it up…"));
  try {
    const { accounts, payments, prizes, notes } = await get(path, { ...options, signal: fetching.next() });
    const inMoney = prizes.length > 0;
    put(
      node,
      inMoney && el("p", { class: "muted" }, `In money, not chips. The places pay ${prizeWords(prizes)}.`),
      drawAccounts(accounts, inMoney),
      notes.map((note) => el("p", { class: "muted" }, note)),
      el("h3", {}, "To settle up"),
      drawPayments(payments, inMoney ? money : chips),
    );
  } catch (error) {
    if (!wasDropped(error)) put(node, el("p", { class: "error" }, sentence(error.message)));
  }
}

function drawAccounts(accounts, inMoney) {
  const placed = accounts.some((account) => account.place);
  const amounts = inMoney ? ["Paid", "Prize"] : ["Buy-ins", "Bought"];
  const heads = ["Player", placed && "Place", ...amounts, "Net"].filter(Boolean);
  const row = ({ name, present, place, buy_ins: buyIns, bought, net }) => {
    const figures = inMoney ? [money(bought), money(bought + net)] : [buyIns, chips(bought)];
    const cells = [placed && (place ? ordinal(place) : ""), ...figures, drawNet(net, inMoney ? money : chips)];
    return el(
      "tr",
      {},
      el("th", { scope: "row" }, el("bdi", {}, name), !present && el("small", {}, " has left")),
      cells.map((cell) => cell !== false && el("td", {}, cell)),
    );
  };
  const ranked = accounts.toSorted((one, other) => (one.place ?? 0) - (other.place ?? 0) || other.net - one.net);
  const head = heads.map((text) => el("th", { scope: "col" }, text));
  return el("table", {}, el("thead", {}, el("tr", {}, head)), el("tbody", {}, ranked.map(row)));
}

function drawPayments(payments, write) {
  const line = ({ payer, payee, amount }) =>
    el(
      "li",
      {},
      el("span", {}, el("bdi", {}, payer ?? "The house"), " pays ", el("bdi", {}, payee ?? "the house"), " "),
      el("b", {}, write(amount)),
    );
  return payments.length ? el("ul", {}, payments.map(line)) : el("p", { class: "muted" }, "Nobody owes anything.");
}
