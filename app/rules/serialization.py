"""A position as a short text, so that storage can cache one. It holds hidden cards."""

import re
from functools import lru_cache
from string import ascii_letters

from app.rules.cards import DECK, TWINS
from app.rules.game import Game
from app.rules.position import Pile, Position

# A card is a letter, and a twin is that letter with its copy.
_LETTER = {
    card: letter + card[2:]
    for face, letter in zip(DECK, ascii_letters, strict=True)
    for card in (face, *TWINS[face])
}
_CARD = {letter: card for card, letter in _LETTER.items()}
_each_card = re.compile("[a-zA-Z][0-9]?").findall


def pack(position: Position) -> str:
    piles = ",".join(map(_pack_pile, position.piles.values()))
    held = "".join(sorted(map(_LETTER.__getitem__, position.taken_down)))
    shuffles = (_pack_pile(Pile(order)) for order in position.shuffles)
    return " ".join((piles, *map(str, position[1:-2]), held, *shuffles))


# The position that one move's answer shows is the one that the next move starts from.
@lru_cache(maxsize=1024)
def unpack(game: Game, text: str) -> Position:
    piles, base, first_suit, redeals, points, streak, held, *shuffles = text.split(" ")
    return Position(
        dict(zip(game.pile_names, map(_unpack_pile, piles.split(",")), strict=True)),
        int(base),
        int(first_suit),
        int(redeals),
        int(points),
        int(streak),
        frozenset(map(_CARD.__getitem__, _each_card(held))),
        tuple(_unpack_pile(order).cards for order in shuffles),
    )


# A move changes two piles or so; the rest are met again as they were.
@lru_cache(maxsize=8192)
def _pack_pile(pile: Pile) -> str:
    letters = "".join([_LETTER[card] for card in pile.cards])
    return f"{letters}.{pile.down}" if pile.down else letters


@lru_cache(maxsize=8192)
def _unpack_pile(text: str) -> Pile:
    letters, _, down = text.partition(".")
    return Pile(tuple([_CARD[letter] for letter in _each_card(letters)]), int(down or 0))
