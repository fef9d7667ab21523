// Whether what a player has typed is a game's name.

const KANA_DISTANCE = "ァ".charCodeAt(0) - "ぁ".charCodeAt(0);

/**
 * Without case, accents, signs or spaces, and in katakana: a keyboard gives hiragana first.
 * @param {string} text
 */
const bare = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll("ß", "ss")
    .replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + KANA_DISTANCE))
    .replace(/[^\p{L}\p{N}]|ー/gu, "");

/**
 * @template {{names: string[]}} Game
 * @param {Game[]} games
 * @param {string} typed
 * @param {string} anyGame words that people add to any game's name, as in "spider solitaire"
 * @returns {Game[]} those with a name that holds every word
 */
export function gamesCalled(games, typed, anyGame) {
  /** @param {string} text */
  function holding(text) {
    const words = text.split(/\s+/).map(bare);
    return games.filter(({ names }) => names.map(bare).some((name) => words.every((word) => name.includes(word))));
  }
  const found = holding(typed);
  if (found.length) return found;
  // Half typed, too. Japanese puts no space before it.
  const extras = anyGame.split(/\s+/).map(bare).filter(Boolean);
  const words = typed.split(/\s+/).map((word) => extras.reduce((rest, extra) => rest.replace(extra, ""), bare(word)));
  return holding(words.filter((word) => !extras.some((extra) => extra.startsWith(word))).join(" "));
}
