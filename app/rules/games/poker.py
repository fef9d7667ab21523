"""Poker: place 25 cards, one by one, in five hands."""

from collections import Counter
from enum import Enum

from app.messages import Message, _, joined, pgettext
from app.rules.cards import ACE, KING, Cards
from app.rules.game import Game
from app.rules.goals import points
from app.rules.layout import Layout, Mark, Slot
from app.rules.options import (
    SCORING,
    Option,
)
from app.rules.piles import Role
from app.rules.position import Position, numbered
from app.rules.sources import TOP_CARD
from app.rules.stocks import FaceUp
from app.rules.table import Goal, Piles, Table
from app.rules.targets import Hand
from app.rules.text import Scoring, Text

ROWS = numbered("t", 5)
PASS_MARKS = {"american": 100, "english": 35}


class Ranking(Enum):
    """Its value is its name."""

    ROYAL_FLUSH = pgettext("poker hand", "Royal flush")
    STRAIGHT_FLUSH = pgettext("poker hand", "Straight flush")
    FOUR_OF_A_KIND = pgettext("poker hand", "Four of a kind")
    FULL_HOUSE = pgettext("poker hand", "Full house")
    FLUSH = pgettext("poker hand", "Flush")
    STRAIGHT = pgettext("poker hand", "Straight")
    THREE_OF_A_KIND = pgettext("poker hand", "Three of a kind")
    TWO_PAIRS = pgettext("poker hand", "Two pairs")
    PAIR = pgettext("poker hand", "Pair")
    NOTHING = pgettext("poker hand", "Nothing")


POINTS = {
    Ranking.ROYAL_FLUSH: {"american": 100, "english": 30},
    Ranking.STRAIGHT_FLUSH: {"american": 75, "english": 30},
    Ranking.FOUR_OF_A_KIND: {"american": 50, "english": 16},
    Ranking.FULL_HOUSE: {"american": 25, "english": 10},
    Ranking.FLUSH: {"american": 20, "english": 5},
    Ranking.STRAIGHT: {"american": 15, "english": 12},
    Ranking.THREE_OF_A_KIND: {"american": 10, "english": 6},
    Ranking.TWO_PAIRS: {"american": 5, "english": 3},
    Ranking.PAIR: {"american": 2, "english": 1},
    Ranking.NOTHING: {"american": 0, "english": 0},
}
_BY_MATCHES = {
    (4, 1): Ranking.FOUR_OF_A_KIND,
    (3, 2): Ranking.FULL_HOUSE,
    (3, 1, 1): Ranking.THREE_OF_A_KIND,
    (2, 2, 1): Ranking.TWO_PAIRS,
    (2, 1, 1, 1): Ranking.PAIR,
}


def ranking_of(cards: Cards) -> Ranking:
    ranks = Counter(card.rank for card in cards)
    if len(ranks) < 5:
        return _BY_MATCHES[tuple(sorted(ranks.values(), reverse=True))]
    ace_high = set(ranks) == {10, 11, 12, KING, ACE}
    straight = ace_high or max(ranks) - min(ranks) == 4
    if len({card.suit for card in cards}) > 1:
        return Ranking.STRAIGHT if straight else Ranking.NOTHING
    if ace_high:
        return Ranking.ROYAL_FLUSH
    return Ranking.STRAIGHT_FLUSH if straight else Ranking.FLUSH


def hand_name(cards: Cards) -> Message:
    return ranking_of(cards).value


def _row(scoring: str) -> Hand:
    return Hand(
        _("That row has its five cards."),
        size=5,
        worth=lambda cards: POINTS[ranking_of(cards)][scoring],
        pass_mark=PASS_MARKS[scoring],
    )


_ROW_BY_SCORING = {scoring: _row(scoring) for scoring in PASS_MARKS}


class Poker(Game):
    id = "poker"
    name = pgettext("game", "Poker")
    other_names = ("Poker Solitaire", "Poker Patience")
    known_options = (
        Option(
            "scoring",
            SCORING,
            {
                "american": pgettext("scoring", "American"),
                "english": pgettext("scoring", "English"),
            },
            always_named=True,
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
        # Translators: Under a card, so very short. The points that win.
        goal = _("Goal {points}", points=self.pass_mark)
        return {"s": Mark(goal, "caption")} | {
            row: Mark(joined(" · ", [hand_name(cards), str(self.hand_points(cards))]), "caption")
            for row, cards in hands.items()
        }

    def scoring(self) -> Scoring:
        rule = _(
            "Each full row scores as one poker hand, in whatever order its cards lie. An Ace is "
            "high or low in a straight, but a straight does not go round the corner."
        )
        chosen, (option,) = self.options["scoring"], self.known_options
        paying = {hand: worth for hand, worth in POINTS.items() if worth[chosen]}
        rising = sorted(paying, key=lambda hand: paying[hand][chosen])
        return Scoring(
            (rule,),
            highest={"american": 475, "english": 150}[chosen],
            headings=(pgettext("poker", "Hand"), *option.values.values()),
            rows=tuple((hand.value, *map(str, worth.values())) for hand, worth in paying.items()),
            in_short=joined(
                " · ", (joined(" ", (h.value, str(paying[h][chosen]))) for h in rising)
            ),
        )

    text = Text(
        tagline=_("Twenty-five cards, five hands, no going back."),
        options={
            "scoring": _(
                "American points follow the order of hands in poker. English points follow how "
                "hard a hand is to make here. A win takes 100 American points, or 35 English."
            ),
        },
        readings=(
            _(
                "The pass marks are half of those in Poker Squares, which scores ten hands to our "
                "five."
            ),
        ),
        tips=(
            _(
                "With American scoring, four flushes make only 80. You need a full house or "
                "better, or a fifth flush."
            ),
            _("With English scoring, a straight is worth more than two flushes."),
            _(
                "Keep one row for cards that fit nowhere, and remember that more than half of the "
                "deck will never come."
            ),
        ),
    )
