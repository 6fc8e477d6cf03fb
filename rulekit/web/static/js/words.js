// The engine's words for actions, as the page's buttons have them.

/** Whether a raise would be the first bet of its round. */
export const opens = (view) => !view.seats.some((seat) => seat.bet);

/** A hint or a refusal, which holds no player's name, in the words of the buttons. */
export function inButtonWords(text, view) {
  const words = text.replace(/\bhit\b/g, "draw").replace(/\b(wager|side-bet)\b/g, "bet");
  if (view.dealer) return words.replace(/\braise to\b/g, "raise");
  return !opens(view) ? words : words.replace(/\braise( to)?\b/g, "bet");
}

/** Why a player in a room is not at the table, in a word; or null. */
export function absenceOf({ bot, left, leaving, away, connected }) {
  if (left || leaving) return left ? "left" : "leaving";
  return bot ? null : away ? "away" : connected ? null : "offline";
}
