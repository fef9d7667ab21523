"""TriPeaks: clear three peaks onto the waste, in streaks."""

from app.rules.cards import Cards
from app.rules.game import Game
from app.rules.layout import Layout, Slot, overlapping, waste
from app.rules.moves import Play, Turn
from app.rules.options import Option
from app.rules.position import Pile, Position, numbered, row_by_row, stock_of
from app.rules.sources import Uncovered
from app.rules.stocks import ToWaste
from app.rules.targets import Neighbours

PLACES = numbered("t", 28)
SUMMITS = PLACES[:3]
# For t1 to t18, the number of the left one of the two piles that cover it.
_LEFT_COVERS = (4, 6, 8, 10, 11, 13, 14, 16, 17, *range(19, 28))
PEAKS = Uncovered({PLACES[i]: (f"t{left}", f"t{left + 1}") for i, left in enumerate(_LEFT_COVERS)})
_ROWS = ([1.5, 4.5, 7.5], [1, 2, 4, 5, 7, 8], [x + 0.5 for x in range(9)], range(10))


class TriPeaks(Game):
    id = "tripeaks"
    name = "TriPeaks"
    known_options = (Option("wrap", "King and Ace", {"yes": "Neighbours", "no": "Far apart"}),)

    def set_up(self) -> None:
        self.stock = ToWaste()
        self.sources = dict.fromkeys(PLACES, PEAKS)
        self.targets = {"w": Neighbours(wraps=self.options["wrap"] == "yes")}

    def layouts(self) -> tuple[Layout, ...]:
        wide = (*overlapping(PLACES, _ROWS, 0.5), Slot("s", 3.5, 2.7), waste(4.6, 2.7, 3))
        # On a narrow screen the cards of a row overlap, rather than shrink.
        narrow = overlapping(PLACES, [[0.68 * x for x in row] for row in _ROWS], 0.62)
        # A left-handed table must not turn them round, or they would hide each other's index.
        narrow = tuple(slot._replace(rigid=True) for slot in narrow)
        return wide, (*narrow, Slot("s", 2, 3.4), waste(3.1, 3.4, 3))

    def deal(self, deck: Cards) -> Position:
        peaks = row_by_row(PLACES[:18], deck[:18], down=1) | row_by_row(PLACES[18:], deck[18:28])
        return Position({**peaks, "s": stock_of(deck[29:]), "w": Pile(deck[28:29])})

    def follow_up(self, before: Position, play: Play, after: Position) -> Position:
        if play.move is Turn.DRAW:
            return after._replace(streak=0)
        streak = after.streak + 1
        points = after.points + streak
        if play.shifts[0].source in SUMMITS:
            points += 15 if after.size(*SUMMITS) else 30
        freed = {
            name: after.piles[name].top_turned_up()
            for name in PEAKS.covers
            if after.piles[name].down and not PEAKS.is_covered(after, name)
        }
        return after.with_piles(freed)._replace(points=points, streak=streak)

    def is_won(self, position: Position) -> bool:
        return position.size(*SUMMITS) == 0

    def score(self, position: Position) -> int:
        return position.points

    def progress(self, position: Position) -> float:
        return 1 - position.size(*PLACES) / len(PLACES)
