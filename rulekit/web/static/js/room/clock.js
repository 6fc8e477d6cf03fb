// The countdown of the move clock.

import { el } from "../dom.js";
import { minutes } from "../numbers.js";

const HURRY_SECONDS = 10;

const [bar, figure] = [el("span"), el("b")];
export const clock = el("div", { id: "clock", role: "timer", hidden: true }, el("div", {}, bar), figure);

let ticking = null;

/** Count down from what a room says is left; with no room, stop. */
export function setClock(room) {
  clearInterval(ticking);
  clock.hidden = !room?.timer || room.paused;
  if (clock.hidden) return;
  const due = Date.now() + room.timer.seconds * 1000;
  const tick = () => {
    const left = Math.max(0, due - Date.now()) / 1000;
    figure.textContent = minutes(Math.ceil(left));
    bar.style.width = `${Math.min(100, (100 * left) / room.clock)}%`;
    clock.classList.toggle("hurry", left <= Math.min(HURRY_SECONDS, room.clock / 2));
  };
  tick();
  ticking = setInterval(tick, 250);
}
