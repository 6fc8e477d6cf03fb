// The report of the draft, as a file to keep.

import { post } from "../js/api.js";
import { all, put, sentence } from "../js/dom.js";
import { wire } from "./draft.js";
import { goToFirst } from "./problems.js";
import { review } from "./review.js";
import { button, byId } from "./view.js";
import { offerFile } from "./xml.js";

const TYPES = { html: "text/html", md: "text/markdown", csv: "text/csv" };

let asking = new AbortController();

const say = (...parts) => put(byId("report-state"), parts);

async function download(format) {
  asking.abort();
  asking = new AbortController();
  const own = asking;
  const reviewed = await review();
  if (!reviewed || reviewed.problems.length) {
    say("It needs a playable game.");
    return goToFirst();
  }
  const stop = button({ class: "ed-small", onclick: () => [own.abort(), say("Stopped.")] }, "Stop");
  say("Working out the report, with its simulation… ", stop);
  try {
    const answer = await post("/api/editor/report", { root: wire().root }, own);
    if (answer.status !== "ok") return say(sentence(answer.message));
    offerFile(reviewed.name, answer.files[format], `-report.${format}`, TYPES[format]);
    say(`Downloaded as ${reviewed.name}-report.${format}.`);
  } catch (error) {
    if (error.name !== "AbortError") say(sentence(error.message));
  }
}

export function offerReports() {
  for (const choice of all("#report [data-format]")) choice.onclick = () => download(choice.dataset.format);
}
