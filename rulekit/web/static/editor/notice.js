// One line above the bar, which says what has just left the form or joined it, and offers the way back.

import { el, put } from "../js/dom.js";
import { undo } from "./draft.js";
import { button, byId, signButton } from "./view.js";

export const clearNotice = () => put(byId("notice"));

/** Shows a sentence until the draft next changes, with a button if `label` is given. */
export function notify(text, label = null, action = null) {
  const onclick = () => {
    clearNotice();
    action();
  };
  put(
    byId("notice"),
    el("span", {}, text),
    label && button({ class: "ed-small", onclick }, label),
    signButton("✕", "Dismiss", { onclick: clearNotice }),
  );
}

/** Makes a change that follows from the last one. Its `text` joins the notice of that one, which keeps its button. */
export function followUp(change, text) {
  const [said, ...buttons] = byId("notice").children;
  change();
  if (said) put(byId("notice"), el("span", {}, `${said.textContent} ${text}`.trim()), buttons);
  else if (text) notify(text);
}

/** Says what the latest change took away. */
export const offerUndo = (text) => notify(text, "Put it back", undo);
