// Finding a game by a few typed words, however they are spelt: "3 card", "three-card" and "threecard" are alike.

const NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/** The words of a text, in lower case, with no accents or punctuation, and with small numbers spelt out. */
function wordsOf(text) {
  const bare = text
    .toLowerCase()
    .normalize("NFD")
    .replace(/['’.\p{M}]/gu, "");
  const words = bare.match(/\p{L}+|\p{N}+/gu) ?? [];
  return words.map((word) => NUMBERS[Number(word)] ?? word);
}

/** Whether a text has a word that starts so, or several words that do when they are run together. */
const has = (words, start) => words.some((_, at) => words.slice(at).join("").startsWith(start));

/** How well some typed words fit a game: the lower the better, and null if they do not. */
function distance(typed, { title, name, about }) {
  const [titleWords, nameWords, aboutWords] = [title, name, about].map(wordsOf);
  const joined = typed.join("");
  if (titleWords.join("") === joined) return 0;
  if (has(titleWords, joined)) return 1;
  const beyondTitle = typed.filter((word) => !has(titleWords, word));
  const everywhere = [nameWords, aboutWords];
  if (beyondTitle.every((word) => everywhere.some((words) => has(words, word)))) {
    // Of those with some of the words in their titles, the one whose title has the fewest others comes first.
    const otherWords = titleWords.length - (typed.length - beyondTitle.length);
    // A game that is played "blind" comes before one that only has "blinds".
    const partial = beyondTitle.filter((word) => !everywhere.some((words) => words.includes(word)));
    return 2 + beyondTitle.length + partial.length + otherWords / (titleWords.length + 1);
  }
  return everywhere.some((words) => has(words, joined)) ? 3 + 2 * typed.length : null;
}

/**
 * The games that fit a search, those with the words in their titles first. Each game has a `title`, the `name` of its
 * file, and other words `about` it.
 */
export function search(text, games) {
  const typed = wordsOf(text);
  if (!typed.length) return [];
  return games
    .map((game) => ({ game, distance: distance(typed, game) }))
    .filter((found) => found.distance !== null)
    .sort((one, other) => one.distance - other.distance)
    .map((found) => found.game);
}
