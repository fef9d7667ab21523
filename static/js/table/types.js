// The shapes that the table's modules share.

/** @import { Layout, Piles, View } from "../board/types.js" */

/** @typedef {[source: string, target: string, cards: number, reversed: boolean]} Shift */
/** @typedef {{shifts: Shift[], obvious?: boolean, piles?: Piles}} Effect */

/**
 * The Game of the API.
 * @typedef {View & {
 *   id: string, game: string, options: Record<string, string>, seed: string | null,
 *   ranked: boolean, winnable: boolean, autoplay: string, version: number,
 *   status: "playing" | "won" | "lost", stuck: boolean,
 *   score: number, moves: number, seconds: number, clock: {since: number, until: number} | null,
 *   effects: Record<string, Effect>, last_move: string | null,
 *   can_finish: boolean, can_undo: boolean, can_redo: boolean, can_hint: boolean,
 *   day: string | null, race_id: string | null, challenge_id: string | null,
 * }} Game
 */

/**
 * What holds for a whole game: where cards come from and go to, and whether they leave in pairs.
 * @typedef {{sources: string[], targets: string[], pairs: boolean}} Traits
 */

/**
 * @typedef {{
 *   autoplay: string, theme: string, felt: string, back: string, four_colours: boolean,
 *   left_handed: boolean, one_tap: boolean, sound: boolean, show_score: boolean,
 *   show_clock: boolean, introduced: string[],
 * }} Preferences
 */

/**
 * What the page starts from.
 * @typedef {{
 *   game: Game, layouts: Layout[], traits: Traits, preferences: Preferences, sprite: string,
 *   now: number,
 * }} Setup
 */

/**
 * What the player did. It becomes a move once the legal moves of its position are known.
 * `card` is empty for a tap on no face-up card; `again` is the second half of a double click;
 * `at` is the time of a tap, and null for a key;
 * `onto` lists the piles that a dropped card lay over, likeliest first.
 * @typedef {{kind: "tap", pile: string, card: string, again: boolean, at: number | null}} Tap
 * @typedef {{kind: "drop", pile: string, card: string, onto: string[]}} Drop
 * @typedef {{kind: "turn"}} Turn
 * @typedef {{kind: "command", move: "undo" | "redo" | "finish" | "resign"}} Command
 * @typedef {Tap | Drop | Turn | Command} Gesture
 */

export {};
