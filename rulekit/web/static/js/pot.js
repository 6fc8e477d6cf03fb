// The parts of the felt that only a game for a pot has: a cross of boards, marks on cards, and words under a hand.

import { capital, el } from "./dom.js";

/** Lay boards out as a cross, with a place for each card to come. `rows` has each board's cards, drawn in a row. */
export function drawCross(cells, rows) {
  const slots = new Map([...rows].map(([name, row]) => [name, [...row.children]]));
  const places = cells.map(({ board, card, row, column }) =>
    el(
      "div",
      {
        class: "place",
        role: "group",
        "aria-label": `Board ${board}`,
        title: capital(board),
        style: { "grid-area": `${row + 1} / ${column + 1}` },
      },
      slots.get(board)?.[card],
    ),
  );
  return el("section", { class: "board cross", "aria-label": "Cross of boards" }, places);
}

/**
 * A class for each card of a seat's hand that needs one: `outward` for a card that its owner cannot see, `new` or
 * `chosen` in the viewer's own hand, and `known` for a down card that the viewer has passed to another.
 */
export function cardMarks({ pot, view }, seat, { layout, face_down: down }) {
  const marks = layout.map((_, at) => (pot.outward[seat].includes(at) ? "outward" : null));
  if (seat !== view.seat) return marks.map((mark, at) => mark ?? (down[at] && layout[at] !== "??" ? "known" : null));
  for (const mark of ["chosen", "new"]) {
    for (const card of pot[mark]) {
      const at = layout.findLastIndex((each, place) => each === card && !marks[place]);
      if (at >= 0) marks[at] = mark;
    }
  }
  return marks;
}

/** Who sees a seat's cards, what it has declared, and what its hand was shown to make. */
export function verdicts(state, seat, fresh) {
  const { view, pot } = state;
  const { events, seats } = view;
  const declared = events.findLast((event) => event.seat === seat && event.kind === "declare");
  const [hand] = seats[seat].hands;
  const known = cardMarks(state, seat, hand).filter((mark) => mark === "known").length;
  const sight = sightOf(state, seat, hand);
  const badges = [
    sight && fresh(el("span", { class: `badge sight${hand.blind ? " blind" : ""}` }, sight), "sight"),
    known > 0 && el("span", { class: "badge known" }, `${known} from you`),
    declared && fresh(el("span", { class: "badge declared" }, `Declared ${declared.text}`), "declared"),
    ...pot.made[seat].map((words, at) => fresh(made(words), `made ${at}`)),
  ].filter(Boolean);
  return badges.length > 0 && hand.layout.length > 0 && el("div", { class: "verdicts" }, badges);
}

/** In a word or two, who has seen a hand, where that is not as usual; or null. */
function sightOf({ view, pot }, seat, hand) {
  const own = view.events.filter((event) => event.seat === seat);
  if (own.findLast(({ kind }) => kind === "muck" || kind === "show")?.kind === "muck") return "Mucked";
  if (!hand.face_down.includes(true)) return null;
  if (hand.blind) return "Blind";
  if (own.some(({ kind }) => kind === "look")) return "Seen";
  return seat === view.seat && pot.outward[seat].length > 0 ? "The others see it" : null;
}

/** A hand in words. Its kickers stand apart, so that a crowded phone can leave them out. */
function made({ words, kickers }) {
  const rest = kickers && `, ${kickers}`;
  return el(
    "span",
    { class: "badge makes late", title: capital(words + rest) },
    el("span", {}, capital(words), rest && el("small", {}, rest)),
  );
}
