// The felt: seats, cards, bets and pots, drawn afresh from each state.

import { drawCard } from "./cards.js";
import { drawChips } from "./chips.js";
import { button } from "./controls.js";
import { capital, el, phrases, put } from "./dom.js";
import { dealInOrder, lastDealtTo } from "./long-deals.js";
import { binary, chips, signed } from "./numbers.js";
import { drawPayTables } from "./paytable.js";
import { afterDraws } from "./picking.js";
import { cardMarks, drawCross, verdicts } from "./pot.js";
import { drawParts } from "./setting.js";
import { settings } from "./settings.js";
import { stakesOf } from "./stakes.js";
import { absenceOf } from "./words.js";

export const narrow = matchMedia("(max-width: 860px), (max-height: 520px)");

/** Whether the pay table has the dealer's place, there being no hand to play against and no cross to lay out. */
export const paysOnFelt = ({ casino }) =>
  Boolean(casino) && !casino.has_dealer && !casino.backed && !casino.cross.length && !narrow.matches;

const SAID = {
  ante: "Ante",
  blind: "Blind",
  fold: "Fold",
  check: "Check",
  call: "Call",
  raise: "Raise",
  "bring-in": "Bring-in",
  buy: "Buys a card",
  insure: "Insured",
  double: "Double",
  split: "Split",
  surrender: "Surrender",
  stand: "Stand",
  switch: "Switch",
  replace: "New cards",
  choose: "Ready",
  pay: "Pays",
  set: "Set",
  stay: "Stays",
  straddle: "Straddle",
  "ask-show": "Show",
  "run-twice": "Twice",
};
// A check before the cards or the peek says nothing of the hand once these have come.
const EARLY_ENDS = ["deal", "peek"];
const MOST_STAGGERED = 12;

let before = { round: null, shown: new Map() };
let anchor = null;

/**
 * Draw a state, and return how many cards are seen to arrive one after another.
 * `picking`, while cards are to be chosen, has the `chosen` places and a `toggle` for one. `act` sends an action.
 */
export function drawFelt(node, whole, picking, act) {
  if (!whole.view) {
    node.className = "felt for-pot";
    put(node, el("div", { class: "cloth" }));
    return 0;
  }
  const state = { ...whole, players: whole.players.filter((player) => player.seat !== null) };
  const painter = new Painter(state, picking, act);
  node.className = `felt ${state.view.dealer ? "against-dealer" : "for-pot"}`;
  if (state.casino) {
    node.classList.toggle("no-dealer", !state.casino.has_dealer);
    node.classList.toggle("backed", state.casino.backed);
    node.classList.toggle("shares", state.view.boards.length > 0 && !state.casino.backed);
    node.classList.toggle("repeats", state.casino.repeats);
    node.classList.toggle("alone", state.players.length === 1);
  }
  // On a phone, two seats with named stakes are already a crowd.
  const few = narrow.matches && state.casino?.has_hands && !state.casino.by_points ? 1 : 3;
  node.dataset.crowd = state.players.length > 6 ? "full" : state.players.length > few ? "busy" : "few";
  node.classList.toggle("packed", state.players.length > (state.view.dealer ? 7 : 10));
  put(node, el("div", { class: "cloth" }), state.view.dealer ? painter.dealerTable() : painter.potTable());
  const arrivals = state.casino?.repeats
    ? dealInOrder(painter.arriving, state.view.events)
    : Math.min(painter.arriving.length, MOST_STAGGERED);
  node.style.setProperty("--arrivals", arrivals);
  before = { round: state.round, shown: painter.shown };
  return arrivals;
}

class Painter {
  constructor(state, picking, act) {
    this.state = state;
    this.view = state.view;
    this.picking = picking;
    this.act = act;
    this.shown = new Map();
    this.arriving = [];
    this.earlier = before.round === state.round ? before.shown : new Map();
    this.wins = this.view.events.filter((event) => event.kind === "win");
  }

  dealerTable() {
    const seats = this.state.players.map((player) => this.seat(player));
    const dealer = el(
      "section",
      { class: "dealer", "aria-label": "Dealer" },
      el("h2", {}, "Dealer"),
      this.hand(this.view.dealer, "dealer"),
    );
    const pays = paysOnFelt(this.state) && el("div", { class: "pay-tables" }, drawPayTables(this.state));
    return [
      this.state.casino.has_dealer ? dealer : pays,
      el("div", { class: "centre" }, this.boards(), this.lettering()),
      el("div", { class: "zone bottom" }, seats),
    ];
  }

  potTable() {
    const { players, waiting } = this.state;
    // Whoever has the screen sits at the bottom. The table turns only while the curtain is down.
    const holder =
      this.player(["person", "curtain"].includes(waiting) ? this.view.to_act : this.view.seat) ??
      players.find((player) => player.id === anchor) ??
      players.find((player) => !player.bot) ??
      players[0];
    anchor = holder.id;
    const [near, ...others] = players.map((_, at) => this.seat(this.player((holder.seat + at) % players.length)));
    near.classList.add("near");
    const ends = (wanted) => (wanted && !narrow.matches ? [others.shift(), others.pop()] : []);
    const [nearLeft, nearRight] = ends(others.length > 5);
    const [left, right] = ends(others.length > 2);
    return [
      el("div", { class: "zone left" }, left),
      el("div", { class: "zone top" }, others),
      el("div", { class: "zone right" }, right),
      el("div", { class: "centre" }, this.pots(), this.boards(), this.lettering()),
      el("div", { class: "zone bottom" }, nearLeft, near, nearRight),
    ];
  }

  lettering() {
    const { title, stakes } = this.state;
    return el("div", { class: "lettering" }, el("strong", {}, title), el("span", { id: "stakes" }, phrases(stakes)));
  }

  pots() {
    const pots = this.view.pots.map(({ amount, seats }, at, all) => {
      const pile = drawChips(amount, at ? `Side pot ${at}` : all.length > 1 ? "Main pot" : "Pot");
      pile.title = `For ${seats.map((seat) => this.player(seat).name).join(", ")}`;
      return this.fresh(pile, `pot ${at}`, amount);
    });
    // Not the view's: the table may have given back some of what the round left.
    const { carried } = this.state;
    const waiting = carried > 0 && this.fresh(drawChips(carried, "Carried"), "carried", carried);
    if (waiting) waiting.classList.add("carried", "late");
    return el("div", { class: "pots" }, pots, waiting, this.stake());
  }

  /** At brag, the least that a player must put in to stay. */
  stake() {
    const { stake } = this.state.pot;
    if (!stake) return null;
    const anyBlind = this.view.events.some(({ kind, name }) => kind === "deal" && name === "blind");
    const prices = anyBlind ? `${chips(stake)} blind, ${chips(2 * stake)} seen` : chips(2 * stake);
    return this.fresh(el("span", { id: "brag-stake" }, el("small", {}, "To stay "), prices), "stake", stake);
  }

  boards() {
    const { boards } = this.view;
    if (!boards.length) return null;
    if (this.state.casino?.backed) return this.backedBoards();
    const cells = (this.state.pot ?? this.state.casino).cross;
    const rows = new Map(boards.map((board) => [board.name, this.cards(board, `board ${board.name}`, this.wins)]));
    const drawn = boards.map(
      (board, at) =>
        !cells.some((cell) => cell.board === board.name) &&
        el(
          "section",
          { class: "board", "aria-label": boards.length > 1 ? `Board ${board.name}` : "Board" },
          boards.length > 1 &&
            board.layout.length > 0 &&
            el("h2", {}, this.state.casino?.boards[at].title ?? this.state.pot.boards[at]),
          rows.get(board.name),
        ),
    );
    const cross = cells.length > 0 && drawCross(cells, rows);
    return el("div", { class: `boards${boards.length > 1 ? " several" : ""}` }, cross, drawn);
  }

  /** Boards that are bet on lie side by side, each as a hand of its own. */
  backedBoards() {
    const drawn = this.view.boards.map((board, at) => {
      const { title, makes, result, grows } = this.state.casino.boards[at];
      const key = `board ${board.name}`;
      const isLast = grows && key === lastDealtTo(this.view);
      const verdict = { win: "Wins", tie: "Tie" }[result];
      const badge = verdict && el("span", { class: `badge late ${result === "win" ? "gain" : ""}` }, verdict);
      return el(
        "section",
        {
          class: `board side ${result ?? ""}${grows ? " grows" : ""}${isLast ? " last-dealt" : ""}`,
          "aria-label": title,
        },
        el("h2", {}, title, badge && this.fresh(badge, `${key} result`, result)),
        el(
          "div",
          { class: "hand" },
          this.cards(board, key, []),
          board.total !== null && this.total(board, key),
          this.makes(makes, board, key),
        ),
      );
    });
    return el("div", { class: "sides" }, drawn);
  }

  player(seat) {
    return this.state.players.find((player) => player.seat === seat);
  }

  seat(player) {
    const { view, state } = this;
    const number = player.seat;
    const seat = view.seats[number];
    const acting = view.to_act === number;
    const mine = view.seat === number || (acting && state.waiting === "person");
    const won = this.wins.some((win) => win.seat === number) || (view.over && view.payoffs[number] > 0);
    const classes = { seat: true, mine, person: !player.bot, acting, out: seat.out, won, split: seat.hands.length > 1 };
    const summed = narrow.matches && state.players.length > 3 && player.bot && state.casino?.has_hands;
    const stakes = state.casino ? stakesOf(state, number, summed) : [];
    // With several hands each has its own stakes, which leaves insurance and side bets.
    const on = (at) =>
      stakes
        .filter((stake) => (classes.split ? stake.hand : null) === at)
        .map(({ node, key, value }) => this.fresh(node, `stake ${number} ${key}`, value));
    const hands = seat.hands.map((hand, at) => this.hand(hand, `${number} ${at}`, number, at, on(at)));
    const said = this.said(number);
    const absence = state.room && absenceOf(player);
    return el(
      "section",
      {
        class: Object.keys(classes)
          .filter((name) => classes[name])
          .join(" "),
        "aria-label": player.name,
        "aria-current": acting && "true",
        style: state.pot && { "--held": seat.hands[0].layout.length },
      },
      state.casino
        ? el("div", { class: "stakes" }, on(null))
        : el("div", { class: "bet" }, seat.bet > 1e-9 && this.fresh(drawChips(seat.bet), `bet ${number}`, seat.bet)),
      state.casino?.has_hands !== false && el("div", { class: "hands" }, hands),
      el(
        "div",
        { class: "plate" },
        el("bdi", { class: "name", title: player.name }, player.name),
        el("span", { class: "stack" }, !seat.stack && !view.over && !seat.out ? "All in" : chips(seat.stack)),
        absence && el("small", { class: "absent" }, absence),
        state.button === number && this.puck(),
        said && this.fresh(el("span", { class: `said ${said.tone ?? ""}` }, said.text), `said ${number}`, said.text),
      ),
    );
  }

  /** The button. A dead one lies at an empty seat, which is not drawn, so it stays by the player who acts last. */
  puck() {
    const dead = this.view.events.some(({ kind }) => kind === "dead-button");
    const label = dead ? "acts last, as the button is dead" : "has the button";
    return el("span", { class: dead ? "puck dead" : "puck", role: "img", "aria-label": label }, "D");
  }

  /** The seat's result, or its latest action since cards were last dealt to everyone. */
  said(seat) {
    const { over, payoffs, events, seats, dealer } = this.view;
    const own = events.filter((event) => event.seat === seat);
    const settled = own.some((event) => event.kind.startsWith("settle"));
    if (dealer && over && !settled) return { text: own.some(({ kind }) => kind === "sit-out") ? "Sits out" : "No bet" };
    if (dealer ? settled && (over || !seats[seat].bet) : over && (payoffs[seat] || !seats[seat].out)) {
      return {
        text: payoffs[seat] ? signed(payoffs[seat]) : "Even",
        tone: `late ${payoffs[seat] > 0 ? "gain" : payoffs[seat] ? "loss" : ""}`,
      };
    }
    if (seats[seat].out && !dealer) return { text: "Fold" };
    if (own.some(({ kind }) => kind === "sit-out")) return { text: "Sits out" };
    if (this.picking && this.state.pot?.asked.taker === seat) return { text: "Gets your cards", tone: "taker" };
    const at = events.findLastIndex((event) => event.seat === seat && (event.kind in SAID || event.kind === "discard"));
    if (at < 0) return null;
    const event = events[at];
    if (event.kind === "blind" && seats[seat].bet) return { text: event.name ? "Posts" : SAID.blind };
    if (event.kind === "straddle" && seats[seat].bet) return { text: SAID.straddle };
    const later = events.slice(at + 1);
    if (later.some(({ kind }) => ["receive", "expose", "declare"].includes(kind))) return null;
    const drawing =
      later.some(({ kind }) => kind === "discard" || kind === "buy") || ["discard", "buy"].includes(event.kind);
    if (!dealer && !drawing && later.some(({ kind }) => kind === "deal")) return null;
    if (event.kind === "check" && this.state.casino?.by_points && later.some(({ kind }) => EARLY_ENDS.includes(kind)))
      return null;
    if (event.kind === "discard" && dealer && !this.state.casino.draws) return null;
    if (event.kind === "discard") return { text: event.cards.length ? `Discards ${event.cards.length}` : "Stands pat" };
    // At brag no chips lie in front of a player.
    if (event.kind === "raise" && event.adds && !dealer) return { text: `Bet ${chips(event.amount)}` };
    return { text: event.kind === "raise" && event.name === "bet" ? "Bet" : SAID[event.kind] };
  }

  hand(hand, key, seat = null, at = 0, stakes = []) {
    const { view } = this;
    const { casino, options } = this.state;
    const inPlay = seat !== null && view.to_act === seat && view.hand === at;
    const wins = this.wins.filter((win) => win.seat === seat);
    const switching = view.to_act === seat && options[0]?.name === "switch";
    const givenUp = hand.folded ? "Folded" : hand.surrendered ? "Surrendered" : this.leftEarly(seat) ? "Settled" : "";
    const { qualifies } = (seat === null && casino?.dealer) || {};
    const place = casino?.draws && seat !== null ? afterDraws(hand.layout, view.events, seat) : undefined;
    const parts = (seat === null ? casino?.dealer : casino?.seats[seat])?.parts ?? [];
    if (parts.length > 0 && !givenUp) return this.setHand(hand, key, seat, parts, qualifies);
    return el(
      "div",
      { class: `hand${switching ? " switching" : inPlay ? " in-play" : ""}${givenUp ? " given-up" : ""}` },
      stakes.length > 0 && el("div", { class: "stakes" }, stakes),
      this.cards(hand, key, wins, seat, inPlay, place),
      this.state.pot &&
        verdicts(this.state, seat, (node, part) => this.fresh(node, `${part} ${key}`, node.textContent)),
      hand.total !== null && this.total(hand, key, this.state.won[seat]?.[at]),
      casino &&
        !casino.by_points &&
        el(
          "div",
          { class: "verdicts" },
          givenUp
            ? el("span", { class: "badge" }, givenUp)
            : this.makes(seat === null ? casino.dealer.makes : casino.seats[seat].makes[at], hand, key),
          this.qualifying(qualifies),
        ),
    );
  }

  /** A hand that has been set, with a gap between its parts. */
  setHand(hand, key, seat, parts, qualifies) {
    const cardsAt = (order) => this.cards(hand, key, [], seat, false, { order });
    const fresh = (node, name, value) => this.fresh(node, `part ${name} ${key}`, value);
    return el("div", { class: "hand" }, drawParts(parts, cardsAt, fresh), this.qualifying(qualifies));
  }

  /** Whether the dealer qualifies, once that is known. */
  qualifying(qualifies) {
    if (typeof qualifies !== "boolean") return null;
    const verdict = qualifies ? "Qualifies" : "Does not qualify";
    return this.fresh(el("span", { class: `badge late ${qualifies ? "" : "warning"}` }, verdict), "qualifies", verdict);
  }

  /** Whether a seat's bets were all settled and the round went on without it. */
  leftEarly(seat) {
    const { events, seats, over } = this.view;
    const paid = events.findLastIndex((event) => event.seat === seat && event.kind === "settle");
    return paid >= 0 && seats[seat].out && (!over || events.slice(paid).some((event) => event.kind === "deal"));
  }

  /** What a hand makes, without its kickers, in each way that a stake goes by. A single card speaks for itself. */
  makes(name, hand, key) {
    const shares = this.view.boards.length > 0 && !this.state.casino.backed;
    if (!name || (hand.layout.length < 2 && !shares)) return null;
    return (name.ways ?? [name]).map(({ way = "", kind, text }) => {
      const words = capital(way ? `${way}: ${kind}` : kind);
      const node = el("span", { class: "badge makes late", title: capital(text) }, words);
      return this.fresh(node, `makes ${key} ${way}`, text);
    });
  }

  total(hand, key, won) {
    const number = settings.binary ? binary(hand.total) : chips(hand.total);
    const note = hand.bust
      ? "Bust"
      : hand.blackjack
        ? "Blackjack"
        : won
          ? "Wins"
          : hand.layout.includes("??")
            ? "Shows"
            : hand.soft
              ? "Soft"
              : "";
    const tone = hand.bust ? "loss" : hand.blackjack || won ? "gain" : "";
    return this.fresh(
      el("span", { class: `total late ${tone}`, title: won }, note && el("small", {}, `${note} `), number),
      `total ${key}`,
      hand.total,
    );
  }

  cards(hand, key, wins, seat = null, inPlay = false, { order = [...hand.layout.keys()], held: kept = [] } = {}) {
    const picking = inPlay && this.picking;
    const { suits, values, pot } = this.state;
    const wild = !pot ? this.state.wild : seat === null ? pot.wild_on_boards : pot.wild_in_hands[seat];
    const marks = pot && seat !== null ? cardMarks(this.state, seat, hand) : [];
    const showdown = this.wins.some((win) => win.cards.length);
    const mixed = new Set(hand.face_down).size > 1;
    const held = [...(this.earlier.get(key) ?? [])];
    this.shown.set(key, hand.layout);
    // Cards that stay are matched first, so that a draw moves only the new ones.
    const stays = hand.layout.map((card) => held.includes(card) && held.splice(held.indexOf(card), 1));
    const slots = order.map((at) => {
      const card = hand.layout[at];
      const face = drawCard(card, { suits, values: settings.binary ? values[card] : null, wild: wild.includes(card) });
      if (showdown) face.classList.add(wins.some((win) => win.cards.includes(card)) ? "winning" : "beaten");
      if (marks[at]) face.classList.add(marks[at]);
      else if (mixed && hand.face_down[at] && card !== "??") face.classList.add("private");
      if (!stays[at]) {
        const turned = held.includes("??") && held.splice(held.indexOf("??"), 1);
        face.classList.add(turned ? "turned" : "dealt");
        face.style.setProperty("--order", this.arriving.length % MOST_STAGGERED);
        this.arriving.push({ face, key, fromEnd: hand.layout.length - 1 - at });
      }
      const offer = picking ? picking.places.indexOf(at) : -1;
      if (offer < 0) return el("span", { class: `slot${kept.includes(at) ? " held" : ""}` }, face);
      const pressed = String(picking.chosen.has(offer));
      const attributes = {
        class: `slot pick${picking.holding ? " hold" : ""}`,
        "data-at": offer,
        "data-purpose": picking.purpose,
        "aria-pressed": pressed,
      };
      return el("button", { ...attributes, onclick: () => picking.toggle(offer) }, face);
    });
    return el("div", { class: "cards" }, slots, inPlay && this.forSale());
  }

  /** A face-down card to click, while one may be bought. */
  forSale() {
    const offer = this.state.options.find((option) => option.name === "buy");
    if (!offer) return null;
    const price = el("span", { class: "said" }, `Buy ${chips(offer.cost)}`);
    const back = el("span", { class: "card back" });
    return button([back, price], null, () => this.act("buy"), {
      class: "slot for-sale",
      "aria-label": `Card for sale at ${chips(offer.cost)}`,
    });
  }

  /** Mark a node as new, so that it moves, unless it showed the same value last time. */
  fresh(node, key, value) {
    this.shown.set(key, value);
    node.classList.toggle("fresh", this.earlier.get(key) !== value);
    return node;
  }
}
