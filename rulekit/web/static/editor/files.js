// Where a draft comes from and where it goes: starting, uploading, downloading and saving.

import { get, post } from "../js/api.js";
import { el, sentence } from "../js/dom.js";
import { when } from "../js/numbers.js";
import { ask, tell } from "./dialogs.js";
import { draft, form, isDirty, isStored, markSaved, start, takeUp, wire } from "./draft.js";
import { goToFirst } from "./problems.js";
import { review } from "./review.js";
import { shelved, unshelve } from "./shelf.js";
import { editText, readFile } from "./text.js";
import { button, byId, signButton } from "./view.js";
import { offerFile, toXml } from "./xml.js";

const EMPTY = {
  pot: "Players against each other",
  dealer: "Against a dealer",
  table: "Against a dealer, with poker hands",
};

async function mayReplaceDraft(what) {
  if (!isDirty()) return true;
  const kept = isStored() ? " They stay in this browser, under Start from…" : "";
  const text = `Your changes to “${draft.root.attributes.title ?? "the draft"}” are not saved. Replace them with ${what}?${kept}`;
  return (await ask("Unsaved draft", el("p", {}, text), ["Replace it", "Keep my draft"])) === "Replace it";
}

/** Takes what the server made of a file. One with problems is shown as text first, and changes nothing unless asked. */
async function take(opened, what, { place = null } = {}) {
  const note = draft.root ? "Your draft is as it was." : "";
  const taken =
    opened.problems.length || place ? await editText(what, opened, { place, origin: opened.origin, note }) : opened;
  if (!taken || !(await mayReplaceDraft(what))) return false;
  start(taken.root, taken);
  taken.taken?.();
  return true;
}

/** Starts from a shipped or saved variant, or from the rules in play at a table, and says whether it did. */
export async function openVariant(name, table = null) {
  const byName = () => get(`/api/editor/variant?${new URLSearchParams({ name })}`);
  try {
    const closed = (error) => (error.status === 404 ? byName() : Promise.reject(error));
    const opened = await (table ? get(`/api/editor/table?${new URLSearchParams({ table })}`).catch(closed) : byName());
    return await take(opened, opened.root?.attributes.title ?? name);
  } catch (error) {
    await tell("That game cannot be opened", error);
    return false;
  }
}

/** Shows the draft as text, and takes back what is made of it. */
export async function editDraftAsText() {
  const text = (await review())?.xml ?? toXml(wire().root);
  try {
    const taken = await editText(draft.root.attributes.title ?? "The draft", await readFile(text), {
      origin: draft.origin,
    });
    if (!taken?.unsaved) return;
    const old = draft.place;
    start(taken.root, taken);
    unshelve(old);
    taken.taken();
  } catch (error) {
    await tell("The text cannot be checked", error);
  }
}

async function openShelved(entry) {
  if (entry.draft) return takeUp(entry);
  try {
    await take({ ...(await readFile(entry.text)), origin: entry.origin }, entry.title, entry);
  } catch (error) {
    await tell("That draft cannot be opened", error);
  }
}

export async function startEmpty(kind) {
  if (!(await mayReplaceDraft("an empty game"))) return;
  start(form.empty[kind], { chosenFamily: kind === "pot" ? "pot" : "dealer" });
}

export async function chooseStart() {
  let problem = null;
  const variants = await get("/api/editor/variants").catch((error) => {
    problem = el("p", { class: "error" }, sentence(error.message));
    return [];
  });
  const choice = (label, go) => {
    const onclick = (event) => {
      event.target.closest("dialog").close();
      go();
    };
    return button({ onclick }, label);
  };
  const group = (heading, choices) =>
    choices.length > 0 && [el("h3", {}, heading), el("div", { class: "ed-choices" }, choices)];
  const games = (wanted) =>
    variants.filter(wanted).map(({ name, title, saved }) => {
      return choice([title, saved && el("small", {}, name)], () => openVariant(name));
    });
  const drafts = shelved()
    .filter((entry) => entry.place.id !== draft.place?.id)
    .map((entry) => {
      const title = entry.title ?? "Untitled";
      const discard = (event) => {
        if (!confirm(`Discard the unsaved draft of ${title}? This cannot be undone.`)) return;
        unshelve(entry.place);
        event.target.closest(".ed-shelved").remove();
      };
      const open = choice([title, el("small", {}, when(entry.time))], () => openShelved(entry));
      return el("div", { class: "ed-shelved" }, open, signButton("✕", `Discard ${title}`, { onclick: discard }));
    });
  const groups = [
    problem,
    group("Unsaved drafts", drafts),
    group(
      "From nothing",
      Object.entries(EMPTY).map(([key, label]) => choice(label, () => startEmpty(key))),
    ),
    group(
      "Your saved games",
      games((game) => game.saved),
    ),
    form.groups.map(({ key, title }) =>
      group(
        title,
        games((game) => !game.saved && game.group === key),
      ),
    ),
  ];
  return ask("Start from…", groups, ["Cancel"]);
}

export async function upload(file) {
  try {
    if (file.size > form.largest_file) throw new Error(`a variant file may hold at most ${form.largest_file} bytes`);
    // The bytes go as they are: the loader knows more encodings than the browser would guess.
    await take(await readFile(await file.arrayBuffer()), file.name);
  } catch (error) {
    await tell(`${file.name} cannot be opened`, error);
  }
}

/** The saved file that the draft came from, unless a new title has made it another game. */
const sameGame = () => (draft.origin?.title === draft.root.attributes.title ? draft.origin : null);

export async function download() {
  const answer = await review();
  const name = sameGame()?.name ?? answer?.name ?? draft.root.attributes.title ?? "my-game";
  offerFile(name, answer?.xml ?? toXml(wire().root));
}

export async function askToSave() {
  const answer = await review();
  if (!answer || answer.problems.length) return goToFirst();
  byId("save-name").value = sameGame()?.name ?? answer.name;
  byId("save-error").textContent = "";
  if (!byId("save-dialog").open) byId("save-dialog").showModal();
  byId("save-name").select();
}

/** Saves the draft under the name in the dialog, and says under which; null if it is not saved. */
export async function save(
  replaces = sameGame()?.name === byId("save-name").value.trim() ? draft.origin.revision : null,
) {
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
    const chosen = await ask("Replace it?", el("p", {}, `${text} Replacing it cannot be undone.`), [
      "Replace",
      "Keep it",
    ]);
    return chosen === "Replace" ? save(revision) : null;
  }
}
