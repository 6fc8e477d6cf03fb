// What the dock of a room says and offers while the viewer has no move to make.

import { button } from "../controls.js";
import { el } from "../dom.js";
import { chips, ordinal } from "../numbers.js";
import { openLedger } from "../scene.js";
import { mayReopen, reEntryLabel } from "../schedule.js";
import { keys } from "./address.js";
import { openHands } from "./hands.js";
import { ownPlayer } from "./panel.js";

const OFFERED_SECONDS = 30;

/** The `note` and the `buttons`. `to` has `send(route, body)`, `command(route, body)` for a host, and `openPanel()`. */
export function idle(state, to) {
  const { note, buttons } = waitingFor(state, to);
  const show = () => to.send("show", { round: state.round });
  const mayShow = ownPlayer(state)?.may_show;
  return { note, buttons: [mayShow && button("Show my hand", null, show, { class: "aside" }), ...buttons] };
}

function waitingFor(state, to) {
  const { waiting, room } = state;
  const host = Boolean(keys().host);
  const primary = (label, run) => button(label, null, run, { class: "primary" });
  const ledger = button("Ledger", null, openLedger);
  const afterwards = [button("Hands", null, openHands), ledger];
  const again = reEntry(state, to);
  if (waiting === "finished") {
    const decline = button("Stay out", null, () => to.send("decline"), { class: "aside" });
    return { note: mayReopen(state), buttons: again ? [again, decline, ledger] : afterwards };
  }
  if (waiting === "paused") {
    const resume = host && primary("Resume", () => to.command("pause", { paused: false }));
    return { note: "The host has paused the game.", buttons: [resume] };
  }
  const own = ownSeat(state, to, primary);
  if (waiting === "start") {
    const start = host && primary("Deal again", () => to.command("start"));
    return { note: "The host has stopped dealing.", buttons: [again, ...afterwards, start] };
  }
  const absent = host && !room.clock && offlineGuest(state);
  if (absent) {
    const start = () => to.command("settings", { clock: OFFERED_SECONDS });
    const note = [el("bdi", {}, absent.name), " is offline. A move clock plays for anyone who runs out of time."];
    return { note, buttons: [own.button, button(`Start a ${OFFERED_SECONDS}-second clock`, null, start)] };
  }
  const last = !room.started && "The host stops dealing after this round.";
  const table = waiting === "players" ? "Waiting for enough players with chips." : last;
  return { note: [own.note, table].filter(Boolean).join(" "), buttons: [own.button] };
}

/** The button of a viewer who is out of a tournament, and may enter again. */
function reEntry(state, to) {
  const me = ownPlayer(state);
  if (!(me?.place && me.may_rebuy)) return null;
  return button(reEntryLabel(state.schedule), null, () => to.send("rebuy"), { class: "aside" });
}

/** The person whom play is waiting for, if they have no device connected. */
function offlineGuest({ waiting, players, view, choice }) {
  const awaited = ({ id, seat }) =>
    (waiting === "choose" && id === choice.player) || (waiting === "other" && seat === view.to_act);
  return players.find((player) => awaited(player) && !player.bot && !player.connected && !player.leaving);
}

function ownSeat(state, to, primary) {
  const me = ownPlayer(state);
  if (!me) {
    const note = state.room.you === null ? "You are watching." : "You have left the table, and are watching.";
    return { note, button: !state.room.closed_to_joining && button("Take a seat", null, to.openPanel) };
  }
  if (me.place) return { note: `You finished ${ordinal(me.place)}.`, button: reEntry(state, to) };
  if (me.leaving) return { note: "You leave when this round ends." };
  if (me.away || me.sitting_out) {
    const note = me.away ? "Your time ran out, so you are marked as away." : "You are sitting out.";
    return { note, button: primary("Deal me in", () => to.send("sit-out", { out: false })) };
  }
  if (me.rebuying) return { note: "You buy in again when this round ends." };
  if (me.broke) {
    const rebuy = me.may_rebuy && primary(`Buy in again for ${chips(me.buy_in)}`, () => to.send("rebuy"));
    return { note: "You have too few chips to play.", button: rebuy };
  }
  return { note: me.seat === null && state.view && "You are dealt in from the next round." };
}
