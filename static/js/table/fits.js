// Looking up what goes on what, for a position whose legal moves the server has not told yet.

import { FACE_DOWN, faceOf } from "../board/names.js";

/** @import { Piles } from "../board/types.js" */
/** @import { Held, Lookup, Taker, Traits } from "./types.js" */

/**
 * @param {Lookup} lookup
 * @param {string} key a card, or "" for none
 * @param {string} card
 */
const lists = (lookup, key, card) =>
  key !== FACE_DOWN && (lookup[faceOf(key)] ?? lookup["*"] ?? "").includes(faceOf(card));

/**
 * @param {Traits} traits
 * @param {string} role
 */
export const pilesWith = ({ roles }, role) =>
  Object.keys(roles)
    .filter((id) => roles[id] === role)
    .sort((one, other) => one.length - other.length || (one < other ? -1 : 1));

/**
 * How many cards, counted from the top, can be picked up.
 * @param {Piles} piles
 * @param {Traits} traits
 * @param {string} pile
 */
export function reachOf(piles, { fits }, pile) {
  const giver = fits.gives.find((each) => each.piles.includes(pile));
  const cards = piles[pile];
  const isCovered = fits.covers[pile]?.some((over) => piles[over].length);
  if (!giver || isCovered || (cards.at(-1) ?? FACE_DOWN) === FACE_DOWN) return 0;
  let lead = cards.length - 1;
  while (lead > 0 && lists(giver.with, cards[lead - 1], cards[lead])) lead--;
  return cards.length - lead;
}

/**
 * The piles that take a card with all that lies on it, in the order of `traits.targets`.
 * @param {Piles} piles
 * @param {Traits} traits
 * @param {Held} held
 */
export function placesFor(piles, traits, { pile, card }) {
  const { roles, fits } = traits;
  const count = piles[pile].length - piles[pile].indexOf(card);
  if (count > reachOf(piles, traits, pile)) return [];
  const foundations = pilesWith(traits, "foundation");
  const base = foundations.flatMap((id) => piles[id])[0]?.[0] ?? "";

  const places = traits.targets.filter((target) => {
    const taker = fits.takes.find((each) => each.piles.includes(target));
    if (!taker || target === pile || piles[target].length === taker.size) return false;
    if (taker.only_from && taker.only_from !== roles[pile]) return false;
    const on = { ...taker.on, "": taker.at_first[target] ?? taker.at_first["*"], ...taker.by_base[base] };
    const tops = (fits.judges[target] ?? [target]).map((id) => piles[id].at(-1) ?? "");
    const isWanted = tops.some((top) => lists(on, top, card));
    return isWanted && count <= roomOf(piles, traits, taker, target);
  });
  if (traits.names_foundations) return places;
  // The first foundation stands for them all.
  const home = roles[pile] !== "foundation" && places.find((id) => foundations.includes(id));
  return places.filter((id) => id === home || !foundations.includes(id));
}

/**
 * @param {Piles} piles
 * @param {Traits} traits
 * @param {Taker} taker
 * @param {string} target
 */
function roomOf(piles, traits, { room }, target) {
  const free = (/** @type {string} */ role) =>
    pilesWith(traits, role).filter((id) => id !== target && !piles[id].length).length;
  return typeof room === "number" ? room : room[free("cell")][free("tableau")];
}

/**
 * The piles whose top card makes a pair with this one.
 * @param {Piles} piles
 * @param {Traits} traits
 * @param {Held} held
 */
export function partnersOf(piles, traits, { pile, card }) {
  const freeTop = (/** @type {string} */ id) => reachOf(piles, traits, id) && piles[id].at(-1);
  if (!traits.pairs || freeTop(pile) !== card) return [];
  return traits.sources.filter((id) => lists(traits.fits.partners, card, freeTop(id) || FACE_DOWN));
}
