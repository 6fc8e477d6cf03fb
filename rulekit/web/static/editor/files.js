// Where a draft comes from and where it goes: starting, uploading, downloading and saving.

import { get, post } from "../js/api.js";
import { el, put, sentence } from "../js/dom.js";
import { draft, form, isDirty, markSaved, start, wire } from "./draft.js";
import { goToFirst } from "./problems.js";
import { review } from "./review.js";
import { button, byId } from "./view.js";

const FAMILIES = { pot: "Players against each other", dealer: "Against a dealer" };
const MAX_LISTED = 20;

/** Shows a dialog, and gives the label of the button that was pressed, or "" for Escape. The last button is the main one. */
function ask(title, content, labels) {
  const dialog = el("dialog", { "aria-labelledby": "asked" });
  const main = labels.slice(1).at(-1);
  const choice = (label) => button({ class: label === main && "primary", onclick: () => dialog.close(label) }, label);
  put(dialog, el("h2", { id: "asked" }, title), content, el("div", { class: "buttons" }, labels.map(choice)));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

const tell = (title, error) => ask(title, el("p", {}, sentence(error.message)), ["Close"]);

async function mayReplaceDraft(what) {
  if (!isDirty()) return true;
  const text = `Your changes to “${draft.root.attributes.title ?? "the draft"}” are not saved. Replace them with ${what}?`;
  return (await ask("Unsaved draft", el("p", {}, text), ["Replace it", "Keep my draft"])) === "Replace it";
}

/** Takes what the server made of a file. A bad one changes nothing, unless it fits the form and is asked for. */
async function take({ root, problems, origin }, what) {
  if (problems.length) {
    const lines = problems.slice(0, MAX_LISTED).map(({ line, message }) => {
      const parts = sentence(message).split("`").map((part, at) => (at % 2 ? el("code", {}, part) : part));
      return el("li", { class: "ed-problem" }, line && el("strong", {}, `Line ${line}: `), parts);
    });
    const more = problems.length > MAX_LISTED && el("p", {}, `And ${problems.length - MAX_LISTED} more.`);
    const content = [el("ul", { class: "ed-problems" }, lines), more, draft.root && el("p", {}, "Your draft is as it was.")];
    const chosen = await ask(`${what} has problems`, content, root ? ["Mend it in the form", "Close"] : ["Close"]);
    if (!chosen.startsWith("Mend")) return false;
  }
  if (!(await mayReplaceDraft(what))) return false;
  start(root, { origin });
  return true;
}

/** Starts from a shipped or saved variant, and says whether it did. */
export async function openVariant(name) {
  try {
    const opened = await get(`/api/editor/variant?${new URLSearchParams({ name })}`);
    return await take(opened, opened.root?.attributes.title ?? name);
  } catch (error) {
    await tell("That game cannot be opened", error);
    return false;
  }
}

export async function startEmpty(chosenFamily) {
  if (!(await mayReplaceDraft("an empty game"))) return;
  start(form.empty[chosenFamily], { chosenFamily });
}

export async function chooseStart() {
  let variants;
  try {
    variants = await get("/api/editor/variants");
  } catch (error) {
    return tell("The games cannot be listed", error);
  }
  const choice = (label, go) => {
    const onclick = (event) => {
      event.target.closest("dialog").close();
      go();
    };
    return button({ onclick }, label);
  };
  const group = (heading, choices) => choices.length > 0 && [el("h3", {}, heading), el("div", { class: "ed-choices" }, choices)];
  const games = (wanted) =>
    variants.filter(wanted).map(({ name, title, saved }) => {
      return choice([title, saved && el("small", {}, name)], () => openVariant(name));
    });
  const groups = [
    group("From nothing", Object.entries(FAMILIES).map(([key, label]) => choice(label, () => startEmpty(key)))),
    group("Your saved games", games((game) => game.saved)),
    group("Poker and other games for a pot", games((game) => !game.saved && game.for_pot)),
    group("Blackjack and other dealer games", games((game) => !game.saved && !game.for_pot)),
  ];
  return ask("Start from…", groups, ["Cancel"]);
}

export async function upload(file) {
  try {
    if (file.size > form.largest_file) throw new Error(`a variant file may hold at most ${form.largest_file} bytes`);
    // The bytes go as they are: the loader knows more encodings than the browser would guess.
    const response = await fetch("/api/editor/upload", { method: "POST", body: await file.arrayBuffer() });
    const answer = await response.json();
    if (!response.ok) throw new Error(answer.error);
    await take(answer, file.name);
  } catch (error) {
    await tell(`${file.name} cannot be opened`, error);
  }
}

export async function download() {
  const answer = await review();
  if (!answer) return goToFirst();
  const href = URL.createObjectURL(new Blob([answer.xml], { type: "application/xml" }));
  el("a", { href, download: `${draft.origin?.name ?? answer.name}.xml` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function askToSave() {
  const answer = await review();
  if (!answer || answer.problems.length) return goToFirst();
  byId("save-name").value = draft.origin?.name ?? answer.name;
  byId("save-error").textContent = "";
  if (!byId("save-dialog").open) byId("save-dialog").showModal();
  byId("save-name").select();
}

/** Saves the draft under the name in the dialog, and says under which; null if it is not saved. */
export async function save(replaces = draft.origin?.name === byId("save-name").value.trim() ? draft.origin.revision : null) {
  const { root } = wire();
  try {
    const origin = await post("/api/editor/save", { root, name: byId("save-name").value.trim(), replaces });
    markSaved(origin, JSON.stringify(root));
    byId("save-dialog").close();
    return origin.name;
  } catch (error) {
    if (error.status !== 409) {
      byId("save-error").textContent = sentence(error.message);
      return null;
    }
    const { name, revision } = error.body;
    const changed = name === draft.origin?.name && revision !== draft.origin.revision;
    const text = changed ? `“${name}” has changed since you opened it.` : `You already have a game called “${name}”.`;
    const chosen = await ask("Replace it?", el("p", {}, `${text} Replacing it cannot be undone.`), ["Replace", "Keep it"]);
    return chosen === "Replace" ? save(revision) : null;
  }
}
