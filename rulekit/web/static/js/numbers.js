// Numbers as the page writes them. The server does all the arithmetic that counts.

const CHIPS = new Intl.NumberFormat("en", { maximumFractionDigits: 6 });
const CENTS = new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 });
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });

export const chips = (amount) => CHIPS.format(amount);
export const money = (amount) => CENTS.format(amount).replace(/\.00$/, "");
export const signed = (amount, write = chips) => (amount > 0 ? "+" : amount < 0 ? "−" : "") + write(Math.abs(amount));
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
export const ordinal = (place) => place + ({ one: "st", two: "nd", few: "rd" }[ORDINALS.select(place)] ?? "th");
export const when = (date) => new Date(date).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Four bits, or more where needed. A fraction that does not end is cut short with an ellipsis. */
export function binary(number) {
  const [whole, part] = number.toString(2).split(".");
  return whole.padStart(4, "0") + (part ? `.${part.slice(0, 4)}${part.length > 4 ? "…" : ""}` : "");
}
