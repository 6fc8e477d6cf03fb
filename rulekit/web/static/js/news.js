// The strip above the table: what is wild now, and what nobody should have to find in the log.

import { $, el, put } from "./dom.js";

/** Draw the strip. A line that is already there is left alone, so that it flashes and is read out only once. */
export function drawNews({ pot, round }) {
  const { wild = null, news = [] } = pot ?? {};
  const list = $("#news ul");
  const wanted = new Map(news.map((item) => [`${round} ${item.at} ${item.text}`, item]));
  for (const line of [...list.children]) if (!wanted.delete(line.dataset.line)) line.remove();
  for (const [line, { kind, text }] of wanted) list.append(el("li", { "data-line": line, "data-kind": kind }, text));
  if ($("#wild strong")?.textContent !== wild) put($("#wild"), wild && ["Wild: ", el("strong", {}, wild)]);
  $("#news").hidden = !wild && !news.length;
}

/** Empty it, since it may tell of one person's cards. */
export function clearNews() {
  put($("#wild"));
  put($("#news ul"));
}
