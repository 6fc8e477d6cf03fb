// The switches by which a guest checks or folds in advance. The server keeps the choice, and plays it.

import { el } from "../dom.js";

const switches = {
  "check-fold": el("button", { id: "advance-check-fold", type: "button" }),
  check: el("button", { id: "advance-check", type: "button" }),
};

// They are never drawn again, so that another player's move cannot take a tap away.
export const advance = el(
  "div",
  { id: "advance", role: "group", "aria-label": "In advance", hidden: true },
  Object.values(switches),
);

function labelOf(choice, { choices, free }) {
  if (choice === "check") return "Check";
  if (!free) return "Fold";
  return choices.includes("check") ? "Check/Fold" : "Fold to any bet";
}

/** Show a screen's `advance`, or nothing for null. `choose(turn, choice)` sends a choice, or null to take it back. */
export function drawAdvance(offer, choose = (_turn, _choice) => {}) {
  advance.hidden = !offer;
  for (const [choice, node] of Object.entries(switches)) {
    const offered = Boolean(offer?.choices.includes(choice));
    if (!offered) node.blur();
    node.disabled = !offered;
    if (!offered) continue;
    const chosen = offer.chosen === choice;
    node.textContent = labelOf(choice, offer);
    node.setAttribute("aria-pressed", String(chosen));
    node.onclick = () => choose(offer.turn, chosen ? null : choice);
  }
}
