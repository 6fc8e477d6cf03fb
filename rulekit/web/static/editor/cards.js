// The elements of the draft on screen: sections, and lists of cards that can be added, removed and reordered.

import { el, put } from "../js/dom.js";
import {
  allNodes,
  applies,
  boardNames,
  firstWager,
  hasPoints,
  hasTarget,
  helpOf,
  placesInPlay,
  stakeNames,
} from "./context.js";
import {
  addToRoot,
  childrenOf,
  confirmDescription,
  draft,
  droppedDescription,
  edit,
  form,
  isEmpty,
  isMisdescribed,
  makeNode,
  offered,
  restructure,
  section,
  specOf,
} from "./draft.js";
import { drawField, fieldId, problemList } from "./fields.js";
import { notify, offerUndo } from "./notice.js";
import { freshRanking, shortMainRanking } from "./sizing.js";
import { drawThemes, freshSuit, suitPreview } from "./suits.js";
import { openingTerms, setValues, summary } from "./summary.js";
import { announce, button, focusNext, live, liveOn, opened, redraw, signButton } from "./view.js";
import { drawWildKinds } from "./wilds.js";

const ADD = {
  play: "Add a step",
  repeat: "Add a step to repeat",
  turn: "Allow an action",
  "on-up": "Add a step for that player",
};
const ONE_MORE_CARD = { tag: "deal", attributes: { to: "players", down: "1" } };
const FRESH_CHILDREN = {
  "on-up": () => [ONE_MORE_CARD],
  repeat: () => [{ tag: "deal", attributes: anotherCard() }],
  turn: () => (hasPoints() ? ["hit", "stand"] : ["raise", "fold"]).map((tag) => ({ tag, attributes: fresh(tag) })),
  set: () => ["5", "2"].map((cards) => ({ tag: "part", attributes: { cards } })),
  "side-bet": () => [
    { tag: "pay", attributes: { ...(hasPoints() ? { pair: "true" } : { category: "flush" }), odds: "10:1" } },
  ],
};
// These are nothing without their conditions, so a new one shows them at once.
const ROWS = ["and", "pay", "bonus", "until", "when"];

export const headId = (node) => `n${node.id}`;
let dragged = null;

function textArea(node, key, label, help) {
  const id = fieldId(node, key);
  const area = el("textarea", { id, rows: "2", "aria-describedby": `${id}-help` }, node[key]);
  area.addEventListener("input", () => edit(id, () => (node[key] = area.value)));
  live(() => {
    if (area.value !== node[key]) area.value = node[key];
  });
  const parts = [el("label", { for: id }, label), area, el("p", { id: `${id}-help`, class: "ed-help" }, help)];
  return el("div", { class: "ed-field ed-wide" }, parts);
}

function fold(node, kind, label, extra = []) {
  const fields = specOf(node).fields.filter((field) => field.fold === kind);
  if (!fields.length && !extra.length) return null;
  const key = `${node.id}-${kind}`;
  const given = el("span", { class: "ed-given" });
  live(() => {
    const set = fields.filter((field) => field.name in node.attributes && field.name !== "format");
    // A condition's label alone would read as if it were true.
    const labels = set.map((field) => field.label.toLowerCase());
    const values = kind === "opening" ? openingTerms(node) : setValues(node, (field) => set.includes(field));
    given.textContent = (kind === "more" ? labels : values).join(", ");
  });
  const ontoggle = (event) => opened[event.target.open ? "add" : "delete"](key);
  const details = el(
    "details",
    { class: "ed-fold", open: opened.has(key), ontoggle },
    el("summary", { id: `n${key}` }, label, given),
    el(
      "div",
      { class: "ed-fields" },
      fields.map((field) => drawField(node, field)),
      extra,
    ),
  );
  live(() => (details.hidden = !details.querySelector(".ed-field:not([hidden])")));
  return details;
}

function plainFields(node) {
  const spec = specOf(node);
  const fields = spec.fields.filter((field) => !field.fold).map((field) => drawField(node, field));
  if (spec.text) fields.push(textArea(node, "text", spec.label, spec.doc));
  return fields.length > 0 && el("div", { class: "ed-fields" }, fields);
}

const moreOptions = (node, extra = []) =>
  fold(node, "more", "More options", [extra, textArea(node, "note", "Note", "Kept in the file as a comment.")]);

function body(node) {
  const held = specOf(node).children.map((slot) => slot.tag);
  // Conditions on other cards come after the element's own.
  const tags = held.filter((tag) => tag !== "and");
  const hasAnds = held.includes("and");
  return [
    node.tag === "wild" && drawWildKinds(node),
    plainFields(node),
    node.tag === "deck" && drawThemes(node),
    fold(node, "cards", "Which cards…"),
    fold(node, "opening", "Who may open…"),
    tags.length > 0 && drawList(node, tags),
    fold(node, "conditions", "Only when…"),
    fold(node, "rare", "More conditions"),
    hasAnds && drawList(node, ["and"]),
    moreOptions(node),
  ];
}

/** The attributes of a new element. A further wager backs another board, or else matches the first. */
function fresh(tag) {
  if (tag === "suit") return freshSuit();
  if (tag === "and") return freshAnd();
  if (tag === "ranking") return { ...form.elements[tag].fresh, ...freshRanking() };
  const first = tag === "wager" && firstWager();
  if (!first) return form.elements[tag].fresh;
  const unused = (names) => names.find((name) => !stakeNames().includes(name));
  const board = first.attributes.on && unused(boardNames());
  if (first.attributes.on) return { ...form.elements[tag].fresh, ...(board && { on: board }) };
  return { name: unused(["Blind", `Stake ${stakeNames().length + 1}`]) ?? "Stake", times: "1" };
}

/** An `<and>` starts on the first cards that are not the player's own. */
function freshAnd() {
  const place = placesInPlay().find((word) => word !== "hand");
  return place ? { of: place } : {};
}

/** The attributes of a deal of one more card, face up, to whoever is dealt to last. */
function anotherCard() {
  const { to = "players", board } = allNodes("deal").at(-1)?.attributes ?? {};
  return { to, ...(board && { board }), up: "1" };
}

/** The attributes with which a step starts inside its parent. */
function freshIn(parent, tag) {
  if (tag === "deal" && parent.tag === "on-up") return ONE_MORE_CARD.attributes;
  return tag === "deal" && parent.tag === "repeat" ? anotherCard() : fresh(tag);
}

/** Where a new child goes: as late as it may stand. Only the last payout ends the round. */
function placeFor(node, siblings) {
  const opening = node.tag === "deal" && hasTarget() ? ["insurance", "peek", "switch", "turn"] : [];
  const before = [...specOf(node).before, ...opening];
  const last = siblings.findLast((sibling) => sibling.tag === "settle");
  const at = siblings.findIndex(
    (sibling) => before.includes(sibling.tag) && (sibling.tag !== "settle" || sibling === last),
  );
  return at < 0 ? siblings.length : at;
}

/** Has the losers pay and an unclaimed pot wait, as staying is otherwise free. Says whether that is a change. */
function chargeForStaying() {
  const [showdown] = allNodes("showdown");
  if (!showdown || !allNodes("stay").length || "losers-pay" in showdown.attributes) return false;
  Object.assign(showdown.attributes, { "losers-pay": "pot", unclaimed: "carry" });
  return true;
}

function add(parent, tag) {
  const attributes = freshIn(parent, tag);
  let isCharged = false;
  restructure(() => {
    // A file's suits replace the usual four, but whoever adds one means a fifth.
    if (tag === "suit" && !parent.children.length) {
      parent.children = form.themes[0].suits.map((suit) => makeNode({ tag, attributes: suit }));
    }
    const node = makeNode({ tag, attributes, children: FRESH_CHILDREN[tag]?.() });
    const main = tag === "ranking" && shortMainRanking();
    // A ranking starts from those before it, so one of five cards must come before the game's own.
    if (main) parent.children.splice(parent.children.indexOf(main), 0, node);
    else if (parent === draft.root) addToRoot(node);
    else if (parent.tag === "repeat") parent.children.push(node);
    else parent.children.splice(placeFor(node, parent.children), 0, node);
    if (tag === "stay" || tag === "showdown") isCharged = chargeForStaying();
    for (const sibling of parent.children) opened.delete(sibling.id);
    opened.add(node.id);
    if (ROWS.includes(tag)) opened.add(`${node.id}-conditions`);
    focusNext(headId(node));
  });
  announce(`${form.elements[tag].label} added`);
  if (isCharged) notify("Whoever stays and loses now matches the pot. You can change that in the showdown.");
}

function moveTo(parent, siblings, node, to) {
  if (!siblings[to] || siblings[to] === node) return;
  restructure(() => {
    const [from, place] = [node, siblings[to]].map((child) => parent.children.indexOf(child));
    parent.children.splice(place, 0, ...parent.children.splice(from, 1));
  });
  announce(`${specOf(node).label} is now ${to + 1} of ${siblings.length}`);
}

function remove(parent, siblings, node) {
  const at = siblings.indexOf(node);
  const neighbour = siblings[at + 1] ?? siblings[at - 1];
  focusNext(neighbour ? headId(neighbour) : `n${parent.id}-add-${node.tag}`);
  restructure(() => parent.children.splice(parent.children.indexOf(node), 1));
  offerUndo(`Removed: ${[specOf(node).label, node.attributes.name].filter(Boolean).join(" ")}.`);
}

function duplicate(parent, node) {
  const copy = makeNode(node);
  delete copy.attributes.name;
  opened.delete(node.id);
  opened.add(copy.id);
  focusNext(headId(copy));
  restructure(() => parent.children.splice(parent.children.indexOf(node) + 1, 0, copy));
}

function draggable(card, head, parent, siblings, node) {
  head.draggable = true;
  head.addEventListener("dragstart", (event) => {
    dragged = node;
    event.dataTransfer.effectAllowed = "move";
    event.dataTransfer.setData("text/plain", specOf(node).label);
  });
  head.addEventListener("dragend", () => (dragged = null));
  card.addEventListener("dragover", (event) => {
    if (!siblings.includes(dragged) || dragged === node) return;
    event.preventDefault();
    card.dataset.drop = siblings.indexOf(dragged) < siblings.indexOf(node) ? "after" : "before";
  });
  card.addEventListener("dragleave", () => delete card.dataset.drop);
  card.addEventListener("drop", (event) => {
    if (!siblings.includes(dragged)) return;
    event.preventDefault();
    moveTo(parent, siblings, dragged, siblings.indexOf(node));
    dragged = null;
  });
}

function drawCard(parent, siblings, node) {
  const [{ label }, doc] = [specOf(node), helpOf(specOf(node), node)];
  const [id, at] = [headId(node), siblings.indexOf(node)];
  const [name, line] = [el("span", { class: "ed-name" }), el("span", { class: "ed-summary" })];
  live(() => {
    name.textContent = node.attributes.label ?? node.attributes.name ?? "";
    line.textContent = summary(node);
  });
  const move = (by) => moveTo(parent, siblings, node, at + by);
  const onkeydown = (event) => {
    const by = event.altKey && { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    move(by);
  };
  const onclick = () => {
    if (!opened.delete(node.id)) opened.add(node.id);
    focusNext(id);
    redraw();
  };
  const open = opened.has(node.id);
  // A disabled button would drop the focus just as a card reaches the end of its list.
  const mover = (sign, way, by) =>
    signButton(sign, `Move ${way}`, {
      id: `${id}-move-${way}`,
      "aria-disabled": String(!siblings[at + by]),
      // One that does nothing needs no guard, whose end would mark it as enabled.
      "data-repeats": !siblings[at + by],
      onclick: () => move(by),
    });
  const head = el(
    "div",
    { class: "ed-head" },
    button(
      { id, class: "ed-toggle", "data-repeats": true, "aria-expanded": String(open), onclick, onkeydown },
      node.tag === "suit" ? suitPreview(() => node.attributes) : el("span", { class: "ed-number" }, String(at + 1)),
      el("span", { class: "ed-words" }, el("span", {}, el("strong", {}, label), " ", name), " ", line),
    ),
    mover("↑", "up", -1),
    mover("↓", "down", 1),
    signButton("✕", "Remove", { onclick: () => remove(parent, siblings, node) }),
  );
  const copy =
    node.tag !== "suit" && button({ class: "ed-small", onclick: () => duplicate(parent, node) }, "Duplicate");
  const inside = open && el("div", { class: "ed-body" }, el("p", { class: "ed-doc" }, doc), body(node), copy);
  const card = el("li", { class: "ed-card", "data-tag": node.tag }, head, problemList(id), inside);
  draggable(card, head, parent, siblings, node);
  return card;
}

function drawList(parent, tags) {
  const siblings = parent.children.filter((child) => tags.includes(child.tag));
  const choices = tags.filter(offered);
  const adder = (tag) => {
    const { label, doc, doc_for_one: forOne } = form.elements[tag];
    const title = (parent.tag === "on-up" && forOne) || doc;
    const properties = { id: `n${parent.id}-add-${tag}`, class: "ed-small", title, "data-add": tag };
    const control = button({ ...properties, onclick: () => add(parent, tag) }, `+ ${label}`);
    live(() => (control.hidden = !applies(form.elements[tag])));
    return control;
  };
  const heading = ADD[parent.tag] ?? "Add";
  return [
    siblings.length > 0 &&
      el(
        "ol",
        { class: "ed-cards" },
        siblings.map((node) => drawCard(parent, siblings, node)),
      ),
    choices.length > 0 &&
      el(
        "div",
        { class: "ed-row ed-add", role: "group", "aria-label": heading },
        choices.length > 1 && el("span", { class: "ed-caption" }, heading),
        choices.map(adder),
      ),
  ];
}

function panel(tag, id, ...content) {
  const heading = el("h2", { id, tabindex: "-1" }, form.elements[tag].label);
  return el("section", { class: "ed-panel", "data-tag": tag, "aria-labelledby": id }, heading, ...content);
}

/** Whether hands are compared by their totals, or with no points by a ranking. */
function scoringChoice() {
  const choose = (points) =>
    restructure(() => {
      const { root } = draft;
      if (points) {
        addToRoot(makeNode(root.aside.points ?? childrenOf(form.empty.dealer, "points")[0]));
      } else {
        root.aside.points = section("points");
        root.children = root.children.filter((child) => child.tag !== "points");
      }
    });
  const choice = (points, label) => {
    const chosen = points === hasPoints();
    const onclick = () => chosen || choose(points);
    return button({ id: `scoring-${points}`, class: "ed-tile", "aria-pressed": String(chosen), onclick }, label);
  };
  return el(
    "div",
    { class: "ed-tiles ed-scoring", role: "group", "aria-label": "Hands are compared" },
    el("span", { class: "ed-caption" }, "Hands are compared"),
    choice(true, "By total, as in blackjack"),
    choice(false, "By ranking, as in poker"),
  );
}

function drawSection({ tag, many }) {
  const nodes = childrenOf(draft.root, tag);
  const isOfUse = offered(tag) && applies(form.elements[tag]);
  if (!isOfUse && (many ? !nodes.length : nodes.every(isEmpty))) return [];
  const doc = el("p", { class: "ed-doc" }, form.elements[tag].doc);
  if (many) return [panel(tag, `all-${tag}`, doc, drawList(draft.root, [tag]))];
  const choice = tag === "points" && offered(tag) && scoringChoice();
  if (choice && !nodes.length) {
    const text = "A hand is the best that its own cards and the boards make. Add a hand ranking to change the order.";
    const kept = draft.root.aside.points && " Your card values come back if you choose totals again.";
    return [panel(tag, `all-${tag}`, choice, el("p", { class: "ed-doc" }, text, kept))];
  }
  return nodes.map((node) => {
    const clear = () => {
      restructure(() => draft.root.children.splice(draft.root.children.indexOf(node), 1, makeNode({ tag })));
      offerUndo(`Removed: ${specOf(node).label}.`);
    };
    const stray = !offered(tag) && button({ class: "ed-small", onclick: clear }, "Remove this section");
    return panel(tag, headId(node), choice, doc, problemList(headId(node)), body(node), stray);
  });
}

/** Says when a description was written for other rules, or was taken out for that reason. */
function descriptionNote() {
  const note = el("p", { id: "description-note", class: "ed-warning" });
  liveOn(
    () => [droppedDescription(), isMisdescribed()],
    ([dropped, stale]) => {
      const keep = button(
        { class: "ed-small", onclick: () => confirmDescription(dropped || undefined) },
        dropped ? "Put it back" : "It still holds",
      );
      const what = dropped
        ? "The old description was taken out, since the rules have changed. "
        : "The rules have changed since this was written. ";
      put(note, what, keep).hidden = !dropped && !stale;
    },
  );
  return note;
}

/** The whole form. The root's own panel also holds its children that are only text. */
export function drawForm() {
  const { root } = draft;
  const isText = (tag) => form.elements[tag].text;
  const texts = root.children.filter((node) => isText(node.tag));
  const textFields = texts.flatMap((node) => specOf(node).fields.map((field) => drawField(node, field)));
  return [
    panel(
      root.tag,
      headId(root),
      problemList(headId(root)),
      plainFields(root),
      texts.map((node) => el("div", { "data-tag": node.tag }, plainFields(node), problemList(headId(node)))),
      descriptionNote(),
      moreOptions(root, textFields),
    ),
    ...specOf(root)
      .children.filter((slot) => !isText(slot.tag))
      .flatMap(drawSection),
  ];
}
