// The running and the true count, for a person to check their own against.

import { $, el, put } from "./dom.js";
import { signed } from "./numbers.js";
import { settings } from "./settings.js";

let uncovered = ""; // The count that was tapped. The next card covers it again.

/** Draw a screen's `count`, which is null in a game that has none. */
export function drawCount(count) {
  const node = $("#count");
  $("#counting").hidden = !count;
  node.hidden = !count || settings.count === "off";
  if (node.hidden) return put(node);
  if (uncovered !== JSON.stringify(count)) uncovered = "";
  const open = settings.count === "shown" || Boolean(uncovered);
  const row = (name, text) => [el("span", {}, name), el("b", {}, open ? text : "?")];
  node.disabled = settings.count === "shown";
  node.onclick = () => {
    uncovered = uncovered ? "" : JSON.stringify(count);
    drawCount(count);
  };
  return put(
    node,
    row("Running", signed(count.running)),
    count.true !== null && row("True", signed(count.true)),
    row("Decks left", count.decks.toFixed(1)),
  );
}
