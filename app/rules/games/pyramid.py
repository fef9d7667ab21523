"""Pyramid: take cards away in pairs that add up to 13."""

from collections.abc import Collection
from itertools import pairwise

from app.rules.cards import DECK, KING, Card, Cards, rank_name, with_article
from app.rules.errors import IllegalMove
from app.rules.game import NOT_IN_SIGHT, Game
from app.rules.layout import Layout, Mark, Slot, overlapping
from app.rules.moves import Pair, Play, Shift
from app.rules.options import Option, Preset
from app.rules.position import Position, empty, numbered, row_by_row, stock_of
from app.rules.sources import TOP_CARD, Uncovered
from app.rules.stocks import ToWaste
from app.rules.targets import KINGS, Target

PLACES = numbered("t", 28)
_ROWS = [PLACES[row * (row + 1) // 2 :][: row + 1] for row in range(7)]
PYRAMID = Uncovered(
    {
        name: (below[index], below[index + 1])
        for row, below in pairwise(_ROWS)
        for index, name in enumerate(row)
    }
)


class KingsAlone(Target):
    def wants(self, position: Position, name: str) -> frozenset[Card]:
        return KINGS

    def refusal(self, position: Position, name: str, card: Card) -> str:
        return f"The {card.name} leaves only with {with_article(rank_name(KING - card.rank))}."


class Pyramid(Game):
    id = "pyramid"
    name = "Pyramid"
    has_pairs = True
    known_options = (
        Option("goal", "Clear", {"all": "All 52 cards", "pyramid": "The pyramid"}),
        Option("passes", "Passes", {"3": "Three", "1": "One"}),
    )
    presets = (
        Preset("Classic", {}),
        Preset("One pass", {"goal": "pyramid", "passes": "1"}),
        Preset("Relaxed", {"goal": "pyramid"}),
    )

    def set_up(self) -> None:
        self.passes = int(self.options["passes"])
        self.stock = ToWaste(passes=self.passes)
        self.sources = {**dict.fromkeys(PLACES, PYRAMID), "s": TOP_CARD, "w": TOP_CARD}
        self.targets = {"x": KingsAlone()}

    def layouts(self) -> tuple[Layout, ...]:
        def hand(x: float, y: float) -> Layout:
            return Slot("s", x, y, room=2.15, handle=True), Slot("w", x + 2.15, y)

        rows = [[3 - row / 2 + index for index in range(row + 1)] for row in range(7)]
        steep = overlapping(PLACES, rows, 0.56)
        flat = overlapping(PLACES, [[x + 1 for x in row] for row in rows], 0.5)
        upright = (*steep, *hand(1.4, 4.7), Slot("x", 6, 4.7))
        wide = (*flat, *hand(0, 0), Slot("x", 7.5, 0))
        return upright, wide

    def deal(self, deck: Cards) -> Position:
        stock = stock_of(deck[28:]).top_turned_up()
        return Position({**row_by_row(PLACES, deck[:28]), "s": stock, **empty("wx")})

    def check_pair(self, position: Position, pair: Pair) -> Play:
        if not all(map(position.find_face_up, pair)):
            raise IllegalMove(NOT_IN_SIGHT)
        shifts = tuple(Shift(self.pick_up(position, card)[0], "x") for card in pair)
        if (total := pair.high.rank + pair.low.rank) != KING:
            raise IllegalMove(f"A pair must add up to 13, and these make {total}.")
        return Play(pair, shifts)

    def card_plays(
        self, position: Position, sources: Collection[str], targets: Collection[str] | None = None
    ) -> list[Play]:
        free = {
            position.piles[name].cards[-1]: name
            for name, source in self.sources.items()
            if source.reach(position, name)
        }
        return super().card_plays(position, sources, targets) + [
            Play(Pair(high, low), (Shift(free[high], "x"), Shift(free[low], "x")))
            for high in free
            for low in free
            if high.rank + low.rank == KING and high.rank > low.rank
            if free[high] in sources or free[low] in sources
        ]

    def follow_up(self, before: Position, play: Play, after: Position) -> Position:
        return after.with_piles({"s": after.piles["s"].top_turned_up()})

    def is_won(self, position: Position) -> bool:
        if self.options["goal"] == "all":
            return position.size("x") == len(DECK)
        return position.size("t1") == 0

    def score(self, position: Position) -> int:
        if self.is_won(position):
            return 52 + 10 * (self.passes - 1 - position.redeals)
        return position.size("x")

    def progress(self, position: Position) -> float:
        if self.options["goal"] == "all":
            return position.size("x") / len(DECK)
        return 1 - position.size(*PLACES) / len(PLACES)

    def marks(self, position: Position) -> dict[str, Mark]:
        return {
            name: Mark(state="covered") for name in PLACES if PYRAMID.is_covered(position, name)
        }
