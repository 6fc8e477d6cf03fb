// The editor's page: its buttons, and what follows a change of the draft.

import { get } from "../js/api.js";
import { el, put, sentence } from "../js/dom.js";
import { drawForm } from "./cards.js";
import { canRedo, canUndo, draft, form, isDirty, isStored, onChange, redo, resume, undo } from "./draft.js";
import { askToSave, chooseStart, download, editDraftAsText, openVariant, save, startEmpty, upload } from "./files.js";
import { goToFirst, showBesideFields } from "./problems.js";
import { offerReports } from "./report.js";
import { reviewSoon } from "./review.js";
import { byId, redraw, refreshAll } from "./view.js";

const address = new URL(location.href);
const table = address.searchParams.get("table");

function changed(structure) {
  if (structure) redraw(drawForm);
  else refreshAll();
  byId("undo").disabled = !canUndo();
  byId("redo").disabled = !canRedo();
  const unsaved = isStored()
    ? "Unsaved draft, kept in this browser"
    : "Unsaved draft, which this browser will not keep";
  byId("state").textContent = isDirty() ? unsaved : draft.origin ? `Saved as ${draft.origin.name}` : "No changes yet";
  document.title = `${draft.root.attributes.title ?? "Untitled"} · Editor · rulekit`;
  reviewSoon();
}

let saving = false;

async function saveThen(play) {
  if (saving) return;
  saving = true;
  const name = await save().finally(() => (saving = false));
  if (name && play) location.assign(`/?${new URLSearchParams(table ? { play: name, table } : { play: name })}`);
}

function onKey(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || document.querySelector("dialog[open]")) return;
  const key = event.key.toLowerCase();
  // A text box keeps its own undo.
  const typing = event.target.matches("input[type=text], textarea");
  const action = key === "s" ? askToSave : key === "z" && !typing && (event.shiftKey ? redo : undo);
  if (!action) return;
  event.preventDefault();
  action();
}

function connect() {
  const clicks = {
    start: chooseStart,
    upload: () => byId("file").click(),
    download,
    "as-text": editDraftAsText,
    undo,
    redo,
    status: goToFirst,
    save: askToSave,
    "save-cancel": () => byId("save-dialog").close(),
    "save-only": () => saveThen(false),
    "save-play": () => saveThen(true),
  };
  for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", () => action());
  byId("save-name").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    saveThen(true);
  });
  byId("file").addEventListener("change", ({ target }) => {
    const [file] = target.files;
    // Emptied, so that the same file can be chosen again once it is mended.
    target.value = "";
    if (file) upload(file);
  });
  byId("form").addEventListener("drawn", showBesideFields);
  document.addEventListener("keydown", onKey);
  window.addEventListener("beforeunload", (event) => isDirty() && !isStored() && event.preventDefault());
  if (table) byId("back").href = `/table/${encodeURIComponent(table)}`;
  byId("back").hidden = !table;
  offerReports();
  onChange(changed);
}

async function begin() {
  Object.assign(form, await get("/api/editor/form"));
  connect();
  const resumed = resume();
  const wanted = address.searchParams.get("from");
  if (wanted) await openVariant(wanted, table);
  // A reload must come back to the draft, and not to the game that it started from.
  address.searchParams.delete("from");
  history.replaceState(null, "", address);
  if (!draft.root) await startEmpty("pot");
  byId("editor").inert = false;
  if (!wanted && !resumed) chooseStart();
}

begin().catch((error) => put(byId("form"), el("p", { class: "error", role: "alert" }, sentence(error.message))));
