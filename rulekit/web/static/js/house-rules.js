// The house rules in a game's form.

import { $, all, el, put } from "./dom.js";

const IN_ROOMS = ["muck"];

/** Offer the house rules that a game or a schedule lists. Those of its own file are ticked for good. */
export function drawHouseRules(rules) {
  const row = ({ key, title, about, fixed }) => {
    const onchange = () => (box.dataset.chosen = "true");
    const box = el("input", { type: "checkbox", value: key, checked: fixed, disabled: fixed, onchange });
    const words = el("span", {}, title, " ", el("small", {}, fixed ? "These rules have it already." : about));
    return el("label", { class: "tick" }, box, words);
  };
  put($("#house-rules div"), rules.map(row));
  $("#house-rules").hidden = !rules.length;
  tickTheUsual();
}

const isUsual = (key) => $("#own-devices").checked && IN_ROOMS.includes(key);

/** Set the boxes that the host has left alone as is usual for where the game is played. */
function tickTheUsual() {
  for (const box of all("#house-rules input:enabled:not([data-chosen])")) box.checked = isUsual(box.value);
}

/** The keys of the rules that are on. A room keeps a usual one that this game has no use for, as its game may change. */
export function chosenHouseRules() {
  const boxes = all("#house-rules input:enabled");
  const unoffered = IN_ROOMS.filter((key) => isUsual(key) && !boxes.some((box) => box.value === key));
  return [...boxes.filter((box) => box.checked).map((box) => box.value), ...unoffered];
}

$("#where").addEventListener("change", tickTheUsual);
