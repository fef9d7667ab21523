// The shapes that the table's modules share. tests/js/test_types.py holds them to the server's.

/** @import { Layout, Piles, Roles, View } from "../board/types.js" */

/** @typedef {[source: string, target: string, cards: number, reversed: boolean]} Shift */

/**
 * What a legal move does.
 * @typedef {object} Effect
 * @property {Shift[]} shifts
 * @property {boolean} [obvious]
 * @property {Piles | null} [piles]
 */

/**
 * The Game of the API.
 * @typedef {object} Game
 * @property {string} id
 * @property {string} game
 * @property {Record<string, string>} options
 * @property {string | null} seed
 * @property {boolean} ranked
 * @property {number} version
 * @property {"playing" | "won" | "lost"} status
 * @property {"won" | "given_up" | "no_moves" | "race_over" | "time_out" | null} ending
 * @property {"playing" | "not_played" | "won" | "won_race" | "solved_late" | "given_up" | "no_moves" | "race_over" | "time_out"} outcome
 * @property {boolean} stuck
 * @property {boolean} can_finish
 * @property {number} score
 * @property {number} owed
 * @property {number | null} passes_left
 * @property {number} moves
 * @property {number} seconds
 * @property {number} undos
 * @property {number} hints
 * @property {Piles} piles
 * @property {string[]} legal
 * @property {Record<string, Effect>} effects
 * @property {Record<string, [text: string, state: string]>} marks
 * @property {Record<string, string>} slots
 * @property {Record<string, number>} dimmed
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {boolean} can_hint
 * @property {string | null} last_move
 * @property {{since: number, until: number} | null} clock
 * @property {"safe" | "classic" | "aces" | "off"} autoplay
 * @property {boolean} shared
 * @property {boolean} winnable
 * @property {"easy" | "medium" | "hard" | null} level
 * @property {{kind: "daily" | "retry" | "race" | "challenge" | "club", name: string, path: string, closes_at: number | null, live: boolean, one_try: boolean} | null} [contest]
 * @property {string | null} day
 * @property {string | null} past_day
 * @property {boolean} retry
 * @property {number | null} board_closes_at
 * @property {number | null} streak_closes_at
 * @property {string | null} daily_note
 * @property {string | null} race_id
 * @property {string | null} challenge_id
 */

/**
 * What is on screen. It has `effects` only if the server has told this very position's legal moves.
 * @typedef {View & {effects?: Record<string, Effect>}} Position
 */

/**
 * The positions that undo and redo lead to, the nearest last. A first `null` stands for more.
 * @typedef {{version: number, past: (View | null)[], future: (View | null)[]}} Steps
 */

/**
 * What holds for a whole game. See app/web/pages/traits.py.
 * @typedef {object} Traits
 * @property {Roles} roles
 * @property {string[]} sources piles that give cards
 * @property {string[]} targets piles that take cards
 * @property {string[][]} equal groups of piles that are as good as each other while empty
 * @property {boolean} pairs whether cards leave in pairs
 * @property {boolean} prefers_suit whether a card goes on any suit, but moves on only with its own
 * @property {boolean} names_foundations whether a move says which one takes its card
 * @property {boolean} fetches whether a tap on an empty place brings the card that fits
 * @property {boolean} shuffles whether a redeal does, so that only the server can tell its outcome
 * @property {boolean} undo
 * @property {Shift[]} draw what a draw from a full stock does
 * @property {boolean} endless whether the waste can always be turned over again
 * @property {Fits} fits
 */

/**
 * What goes on what. See app/rules/fits.py.
 * @typedef {object} Fits
 * @property {Taker[]} takes
 * @property {Record<string, string[]>} judges the piles whose top cards count, if not a pile's own
 * @property {{piles: string[], with: Lookup}[]} gives what may lie on a card that is lifted
 * @property {Record<string, string[]>} covers the piles that must be empty before one gives a card
 * @property {Lookup} partners the cards that each one leaves with
 * @property {string | null} refill the pile whose top card fills an emptied column
 * @property {number | null} whole_run a run of so many cards leaves for a foundation
 * @property {string[]} forced piles whose top card, if it has a move, keeps the stock from turning
 * @property {string[]} filled columns that must not be empty when the stock deals
 */

/**
 * From a face or a pile to some faces, with spaces between. "*" is any other key.
 * @typedef {Record<string, string>} Lookup
 */

/**
 * @typedef {object} Taker
 * @property {string[]} piles
 * @property {Lookup} on what they take, by the top card
 * @property {Lookup} at_first what each takes while there is no top card
 * @property {Record<string, Lookup>} by_base where those differ, by the foundations' first rank; "" is no card
 * @property {number | null} size how many cards one holds
 * @property {import("../board/types.js").Role | null} only_from
 * @property {number | number[][]} room cards in one move, by free cells and other empty columns
 */

/**
 * @typedef {object} Preferences
 * @property {string | null} language
 * @property {"safe" | "classic" | "aces" | "off"} autoplay
 * @property {"system" | "light" | "dark" | "contrast"} theme
 * @property {"green" | "blue" | "wine" | "slate"} felt
 * @property {"lattice" | "waves" | "stars" | "plain"} back
 * @property {"modern" | "traditional"} faces
 * @property {boolean} four_colours
 * @property {boolean} local_letters
 * @property {boolean} large_print
 * @property {boolean} left_handed
 * @property {boolean} stock_below
 * @property {boolean} one_tap
 * @property {boolean} always_obvious
 * @property {boolean} sound
 * @property {boolean} show_score
 * @property {boolean} show_clock
 * @property {string[]} introduced
 */

/**
 * What the page starts from.
 * @typedef {{
 *   game: Game, layouts: Layout[], roles: Roles, sprite: string, traits: Traits,
 *   preferences: Preferences, now: number,
 * }} Setup
 */

/**
 * What the player did. `card` is empty for a tap on no card, and `pile` for one on the felt;
 * `again` is the second half of a double click; `at` is the time of a tap, and null for a key;
 * `onto` lists the piles that a dropped card lay over, likeliest first.
 * @typedef {{pile: string, card: string}} Held a card and the pile that it is in
 * @typedef {Held & {kind: "tap", again: boolean, at: number | null}} Tap
 * @typedef {Held & {kind: "drop", onto: string[]}} Drop
 * @typedef {{kind: "turn", again?: boolean}} Turn
 * @typedef {{kind: "undo" | "redo"}} Step
 * @typedef {Tap | Drop | Turn | Step} Gesture
 */

/**
 * A move that is on screen, and not yet stored.
 * @typedef {object} Move
 * @property {string} move as the API writes it
 * @property {string} [target] the pile that its card was put on
 * @property {string} [onto] the top card that the player saw there, or "" for none
 * @property {string} [from] the pile that the player saw its card in
 * @property {boolean} [hold] it is sent without autoplay, since moves wait behind it
 * @property {string} [replaces] the move before it, whose card it sends elsewhere instead
 * @property {Position} [leadsTo] for an undo or a redo
 * @property {boolean} [sent] it may have reached the server, so it can no longer be withdrawn
 * @property {any} [gesture] only in what the first release left: see released.js
 */

/**
 * Why an input came to nothing. The rules have a better `message` for what it is `about`.
 * @typedef {object} Refusal
 * @property {string} message
 * @property {Held} [held] the card to shake
 * @property {{card: string} | {move: string}} [about]
 * @property {string} [outcome] what became of moves that were on screen already
 */

export {};
