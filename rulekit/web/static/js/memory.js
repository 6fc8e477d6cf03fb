// What the browser remembers. Storage may be full, forbidden or garbled, and the page must work all the same.

// Even naming a store throws where it is forbidden, so callers give its name.
const named = (store) => (store === "localStorage" ? localStorage : sessionStorage);

export function recall(store, key, fallback) {
  try {
    const value = JSON.parse(named(store).getItem(`rulekit.${key}`));
    return value?.constructor === fallback.constructor ? value : fallback;
  } catch {
    return fallback;
  }
}

/** Returns whether it was kept. */
export function remember(store, key, value) {
  try {
    named(store).setItem(`rulekit.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export const knownTables = () => recall("localStorage", "tables", []).filter((id) => typeof id === "string");

export function rememberTable(id) {
  remember("localStorage", "tables", [id, ...knownTables().filter((other) => other !== id)].slice(0, 1000));
}
