// Controls for lists of words, such as ranks: tiles to put in order, and tiles to pick from.

import { el } from "../js/dom.js";
import { words } from "./draft.js";
import { announce, button, byId, liveOn } from "./view.js";

// The tools that are pressed several times running, to move a tile by several places.
const MOVES = ["back", "on"];

/**
 * Tiles above the list's own text box. One is chosen and then moved, which works by touch, mouse and keyboard alike.
 * `usual()` is the list while the box is empty, and `known()` what may be added. `read` splits the box's text.
 * One that is added goes last, or with `inPlace` before the first that follows it among those known.
 */
export function orderTiles(input, { usual, known, show = String, ends = ["", ""], read = words, inPlace = false }) {
  const box = el("div", { class: "ed-order" });
  const items = () => (read(input.value).length ? read(input.value) : usual());
  let chosen = null;

  function move(item, by) {
    const list = [...items()];
    const at = list.indexOf(item);
    if (at < 0 || !(at + by in list)) return;
    list.splice(at + by, 0, ...list.splice(at, 1));
    chosen = item;
    type(input, list);
    announce(`${show(item)} is now ${at + by + 1} of ${list.length}`);
  }

  function add(item) {
    const list = items();
    const at = inPlace ? list.findIndex((other) => known().indexOf(other) > known().indexOf(item)) : -1;
    type(input, list.toSpliced(at < 0 ? list.length : at, 0, item));
  }

  function remove() {
    const list = items();
    const [gone, at] = [chosen, list.indexOf(chosen)];
    chosen = list[at + 1] ?? list[at - 1];
    type(
      input,
      list.filter((item) => item !== gone),
    );
  }

  function tile(item) {
    const id = `${input.id}-tile-${item}`;
    const onclick = () => {
      chosen = item;
      draw();
      byId(id).focus();
    };
    const onkeydown = (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!by) return;
      event.preventDefault();
      move(item, by);
    };
    return button({ id, class: "ed-tile", "aria-pressed": String(item === chosen), onclick, onkeydown }, show(item));
  }

  function draw() {
    const list = items();
    const tool = (name, label, onclick, disabled = !list.includes(chosen)) =>
      button(
        { id: `${input.id}-${name}`, class: "ed-small", "data-repeats": MOVES.includes(name), disabled, onclick },
        label,
      );
    const spare = known().filter((item) => !list.includes(item));
    box.replaceChildren(
      el("div", { class: "ed-tiles" }, list.map(tile)),
      el(
        "div",
        { class: "ed-row" },
        tool("back", `← ${ends[0]}`, () => move(chosen, -1)),
        tool("on", `${ends[1]} →`, () => move(chosen, 1)),
        tool("remove", "Take out", remove, !list.includes(chosen) || list.length < 2),
        spare.map((item) => tool(`add-${item}`, `+ ${show(item)}`, () => add(item), false)),
        !list.includes(chosen) && el("span", { class: "ed-help" }, "Choose one to move it."),
      ),
    );
  }

  liveOn(() => [items(), known()], draw);
  return box;
}

/** Tiles that switch their word on and off in the list's own text box. With `onlyOne`, each replaces the last. */
export function pickTiles(input, { known, show, read = words, onlyOne = false }) {
  const box = el("div", { class: "ed-tiles" });
  const tile = (item, list) => {
    const same = (word) => [item, show(item)].some((spelling) => spelling.toLowerCase() === word.toLowerCase());
    const on = list.some(same);
    const others = onlyOne ? [] : list.filter((word) => !same(word));
    const onclick = () => type(input, on ? others : [...others, item]);
    const id = `${input.id}-${onlyOne ? "only" : "tile"}-${item}`;
    return button({ id, class: "ed-tile", "data-repeats": true, "aria-pressed": String(on), onclick }, show(item));
  };
  liveOn(
    () => [known(), read(input.value)],
    ([all, list]) => box.replaceChildren(...all.map((item) => tile(item, list))),
  );
  return box;
}

/**
 * A menu of kinds of hand and, once one is chosen, tiles for its leading ranks. Both write the hand's own text box.
 * While `byRank()` holds, as for a low qualifier, a single rank is chosen instead.
 */
export function handPicker(input, { kinds, ranks, showKind, showRank, byRank = () => false }) {
  const kindOf = () => {
    const text = input.value.trim().toLowerCase().replaceAll(" ", "-");
    return kinds.find((kind) => `${text}-`.startsWith(`${kind}-`)) ?? "";
  };
  const onchange = () => type(input, [select.value]);
  const select = el(
    "select",
    { id: `${input.id}-kind`, "aria-label": "Kind of hand", onchange },
    el("option", { value: "" }, "any hand"),
    kinds.toReversed().map((kind) => el("option", { value: kind }, showKind(kind))),
  );
  const tiles = pickTiles(input, { known: () => ranks().toReversed(), show: showRank });
  const oneRank = pickTiles(input, { known: () => (byRank() ? ranks() : []), show: showRank, onlyOne: true });
  liveOn(
    () => [kindOf(), byRank()],
    ([kind, isByRank]) => {
      select.value = kind;
      select.hidden = isByRank && !kind;
      tiles.hidden = !kind;
      oneRank.hidden = !select.hidden;
    },
  );
  return [el("div", { class: "ed-pair" }, select, input), tiles, oneRank];
}

/** Fills a box as if the words had been typed. */
export function type(input, list) {
  input.value = list.join(" ");
  input.dispatchEvent(new Event("input"));
}
