// The form by which somebody enters a tournament late, at one screen.

import { get } from "./api.js";
import { showDialog } from "./dialogs.js";
import { $, el, put, sentence } from "./dom.js";
import { money } from "./numbers.js";
import { unlessRepeated } from "./taps.js";

const NO_ANSWER = "No answer came, so they may or may not have entered. Try again: nobody enters twice.";

/** Open the form. `enter({ name, bot })` sends it, and throws a refusal. */
export async function offerLateEntry({ buy_in: buyIn }, enter) {
  const [name, style, problem] = [$("#entry-name"), $("#entry-style"), $("#entry-problem")];
  const submit = async () => {
    try {
      await enter({ name: name.value, bot: style.value || null });
      $("#entry").close();
    } catch (error) {
      problem.textContent = error.unanswered ? NO_ANSWER : sentence(error.message);
    }
  };
  $("#entry form").onsubmit = (event) => {
    event.preventDefault();
    unlessRepeated("late entry", submit);
  };
  $("#entry-price").textContent = `${buyIn ? `It costs ${money(buyIn)}. ` : ""}They are dealt in from the next round.`;
  name.value = "";
  problem.textContent = "";
  put(style, el("option", { value: "" }, "A person"));
  showDialog($("#entry"));
  name.focus();
  const bots = await get("/api/bots").catch(() => []);
  if (style.length === 1) style.append(...bots.map((bot) => el("option", { value: bot }, `A computer: ${bot}`)));
}
