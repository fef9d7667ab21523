"""A position from a few words for each pile."""

import re
from collections import Counter

from app.rules.cards import ACE, CARDS, KING, TWINS, Card, card_of
from app.rules.game import Game
from app.rules.piles import STOCK, Role
from app.rules.position import Pile, Position, empty

_PILE = re.compile(r"([a-z]\d*): ([^a-z]*[^a-z\s])")
_THE_REST = "..."


def set_up(game: Game, board: str) -> Position:
    """A pile lists its cards bottom first, the face-down ones before a `/`. `9S..7S` is a run.

    A stock lists its next card first, and `...` there stands for all that are listed nowhere.
    Otherwise those are on the foundations. Twins are numbered down from the last copy.

    >>> from app.rules.games import game_for
    >>> piles = set_up(game_for("klondike"), "t1: JH / KH..QH").piles
    >>> piles["t1"].shown(), piles["f3"].cards[-1]
    (['##', 'KH', 'QH'], 'TH')
    """
    left = Counter(card.face for card in game.table.pack.cards)

    def take(face: Card) -> Card:
        if not left[face]:
            raise ValueError(f"{game.name} has no further {face}.")
        left[face] -= 1
        return TWINS[face][left[face]] if game.table.pack.has_twins else face

    piles, texts = empty(game.pile_names), dict(_PILE.findall(board))
    for name, text in texts.items():
        down, _, up = text.removesuffix(_THE_REST).rpartition("/")
        cards = tuple(map(take, _faces(f"{down} {up}")))
        piles[name] = Pile(cards, (1 << len(_faces(down))) - 1)
    if STOCK in texts:
        rest = list(left.elements()) if texts[STOCK].endswith(_THE_REST) else []
        piles[STOCK] = Pile.face_down([*piles[STOCK].cards, *map(take, rest)][::-1])
    for name in game.table.names(Role.FOUNDATION):
        if (rule := game.foundations.get(name)) and rule.suit:
            count = sum(left[face] for face in left if face.suit == rule.suit)
            piles[name] = Pile(tuple(take(card_of(ACE + n, rule.suit)) for n in range(count)))
        elif spare := next(left.elements(), None):
            piles[name] = Pile(tuple(take(card_of(n, spare.suit)) for n in range(KING, 0, -1)))
    return Position(piles)


def _faces(text: str) -> list[Card]:
    faces = []
    for word in text.split():
        first, last = CARDS[word[:2]], CARDS[word[-2:]]
        faces += [card_of(rank, first.suit) for rank in range(first.rank, last.rank - 1, -1)]
    return faces
