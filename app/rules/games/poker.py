"""Poker: place 25 cards, one by one, in five hands."""

from collections import Counter

from app.rules.cards import ACE, KING, Cards
from app.rules.game import Game
from app.rules.goals import points
from app.rules.layout import Layout, Mark, Slot
from app.rules.options import Option
from app.rules.piles import Role
from app.rules.position import Position, numbered
from app.rules.sources import TOP_CARD
from app.rules.stocks import FaceUp
from app.rules.table import Goal, Piles, Table
from app.rules.targets import Hand

ROWS = numbered("t", 5)
PASS_MARKS = {"american": 100, "english": 35}
POINTS = {
    "Royal flush": {"american": 100, "english": 30},
    "Straight flush": {"american": 75, "english": 30},
    "Four of a kind": {"american": 50, "english": 16},
    "Full house": {"american": 25, "english": 10},
    "Flush": {"american": 20, "english": 5},
    "Straight": {"american": 15, "english": 12},
    "Three of a kind": {"american": 10, "english": 6},
    "Two pairs": {"american": 5, "english": 3},
    "Pair": {"american": 2, "english": 1},
    "Nothing": {"american": 0, "english": 0},
}
_BY_MATCHES = {
    (4, 1): "Four of a kind",
    (3, 2): "Full house",
    (3, 1, 1): "Three of a kind",
    (2, 2, 1): "Two pairs",
    (2, 1, 1, 1): "Pair",
}


def hand_name(cards: Cards) -> str:
    ranks = Counter(card.rank for card in cards)
    if len(ranks) < 5:
        return _BY_MATCHES[tuple(sorted(ranks.values(), reverse=True))]
    ace_high = set(ranks) == {10, 11, 12, KING, ACE}
    straight = ace_high or max(ranks) - min(ranks) == 4
    if len({card.suit for card in cards}) > 1:
        return "Straight" if straight else "Nothing"
    return "Royal flush" if ace_high else "Straight flush" if straight else "Flush"


def _row(scoring: str) -> Hand:
    return Hand(
        "That row has its five cards.",
        size=5,
        worth=lambda cards: POINTS[hand_name(cards)][scoring],
        pass_mark=PASS_MARKS[scoring],
    )


_ROW_BY_SCORING = {scoring: _row(scoring) for scoring in PASS_MARKS}


class Poker(Game):
    id = "poker"
    name = "Poker"
    known_options = (
        Option(
            "scoring", "Scoring", {"american": "American", "english": "English"}, always_named=True
        ),
    )
    allows_undo = False

    @property
    def pass_mark(self) -> int:
        return PASS_MARKS[self.options["scoring"]]

    def declare(self) -> Table:
        row = _ROW_BY_SCORING[self.options["scoring"]]
        piles = (Piles(Role.STOCK, gives=TOP_CARD), Piles(Role.TABLEAU, 5, takes=row))
        return Table(piles, deal=(), stock=FaceUp(), goal=Goal.HANDS_PASSED)

    def layouts(self) -> tuple[Layout, ...]:
        def row(name: str, x: float, y: float) -> Slot:
            return Slot(name, x, 1.12 * y, "right", 3.8)

        upright = (*(row(name, 0, y) for y, name in enumerate(ROWS)), Slot("s", 4.1, 4.48))
        wide = (*(row(n, 4.1 * (i // 3), i % 3) for i, n in enumerate(ROWS)), Slot("s", 5.5, 2.24))
        return upright, wide

    def deal(self, deck: Cards) -> Position:
        return super().deal(deck[:25])

    def hand_points(self, cards: Cards) -> int:
        return _ROW_BY_SCORING[self.options["scoring"]].points(cards)

    def score(self, position: Position) -> int:
        return points(self.table, position)

    def marks(self, position: Position) -> dict[str, Mark]:
        hands = {row: position.piles[row].cards for row in ROWS if position.size(row) == 5}
        return {"s": Mark(f"Goal {self.pass_mark}", "caption")} | {
            row: Mark(f"{hand_name(cards)} · {self.hand_points(cards)}", "caption")
            for row, cards in hands.items()
        }
