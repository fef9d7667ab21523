"""A position as a short text, so that storage can cache one. It holds hidden cards."""

from functools import lru_cache
from string import ascii_letters

from app.rules.cards import DECK
from app.rules.game import Game
from app.rules.position import Pile, Position

_LETTER = dict(zip(DECK, ascii_letters, strict=True))
_CARD = dict(zip(ascii_letters, DECK, strict=True))


def pack(position: Position) -> str:
    piles = ",".join(map(_pack_pile, position.piles.values()))
    held = "".join(sorted(map(_LETTER.__getitem__, position.taken_down)))
    return " ".join((piles, *map(str, position[1:-1]), held))


def unpack(game: Game, text: str) -> Position:
    piles, base, first_suit, redeals, points, streak, held = text.split(" ")
    return Position(
        dict(zip(game.pile_names, map(_unpack_pile, piles.split(",")), strict=True)),
        int(base),
        int(first_suit),
        int(redeals),
        int(points),
        int(streak),
        frozenset(map(_CARD.__getitem__, held)),
    )


# A move changes two piles or so; the rest are met again as they were.
@lru_cache(maxsize=8192)
def _pack_pile(pile: Pile) -> str:
    letters = "".join([_LETTER[card] for card in pile.cards])
    return f"{letters}.{pile.down}" if pile.down else letters


@lru_cache(maxsize=8192)
def _unpack_pile(text: str) -> Pile:
    letters, _, down = text.partition(".")
    return Pile(tuple([_CARD[letter] for letter in letters]), int(down or 0))
