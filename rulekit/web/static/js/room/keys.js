// The keys that this browser holds to each room: `host`, a seat's `secret`, an `invitation` and the `earlier` one.

import { recall, remember } from "../memory.js";

const MOST_ROOMS = 100;
const KINDS = ["secret", "host", "invitation", "earlier"];

// Where the browser keeps nothing, a seat still lasts as long as the page.
let unsaved = null;

/** Every room, the latest first. It is read afresh, since another tab may have taken a seat. */
export const knownRooms = () =>
  unsaved ?? recall("localStorage", "rooms", []).filter((room) => typeof room?.id === "string");

export const keysOf = (id) => knownRooms().find((room) => room.id === id) ?? { id };

/** The `kind` and the `key` of the one that shows the most; both undefined if there is none. */
export function bestKey(keys) {
  const kind = KINDS.find((each) => keys[each]);
  return { kind, key: keys[kind] };
}

/** Change what is held of a room, and return whether it will outlast the page. */
export const keep = (id, changes) => save([{ ...keysOf(id), ...changes }, ...without(id)].slice(0, MOST_ROOMS));

export const forgetRoom = (id) => save(without(id));

const without = (id) => knownRooms().filter((room) => room.id !== id);

function save(rooms) {
  unsaved = remember("localStorage", "rooms", rooms) ? null : rooms;
  return unsaved === null;
}
