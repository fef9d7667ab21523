"""Klondike: seven columns, a stock turned in ones or threes."""

from app.rules.building import ALTERNATE
from app.rules.cards import Card, Cards
from app.rules.game import Game
from app.rules.layout import Layout, Slot, across, grid, waste
from app.rules.moves import Play, Transfer, Turn
from app.rules.options import Option, Preset
from app.rules.position import FOUNDATIONS, Pile, Position, empty, numbered, stock_of
from app.rules.sources import TOP_CARD, Runs
from app.rules.stocks import ToWaste
from app.rules.targets import KINGS, SUIT_FOUNDATIONS, Column

COLUMNS = numbered("t", 7)


class Klondike(Game):
    id = "klondike"
    name = "Klondike"
    known_options = (
        Option("draw", "Draw", {"1": "One card", "3": "Three cards"}),
        Option("passes", "Passes", {"unlimited": "Unlimited", "1": "One", "3": "Three"}),
        Option("scoring", "Scoring", {"standard": "Standard", "vegas": "Vegas"}),
    )
    presets = (
        Preset("Draw 1", {}),
        Preset("Draw 3", {"draw": "3"}),
        Preset("Vegas", {"draw": "3", "passes": "3", "scoring": "vegas"}),
    )
    interchangeable = (COLUMNS,)
    aces_go_up = True

    def set_up(self) -> None:
        passes = self.options["passes"]
        self.draws = int(self.options["draw"])
        self.stock = ToWaste(self.draws, None if passes == "unlimited" else int(passes))
        self.order = ALTERNATE
        self.sources = {
            **dict.fromkeys(COLUMNS, Runs(ALTERNATE)),
            **dict.fromkeys(("w", *FOUNDATIONS), TOP_CARD),
        }
        self.targets = SUIT_FOUNDATIONS | dict.fromkeys(COLUMNS, Column(ALTERNATE, KINGS))

    def layouts(self) -> tuple[Layout, ...]:
        upright = (
            Slot("s", 0, 0),
            waste(1, 0, self.draws),
            *across(FOUNDATIONS, 3, 0),
            *across(COLUMNS, 0, 1.1, "down", 3.2),
        )
        wide = (
            Slot("s", 0, 0),
            waste(0, 1.05, self.draws, "down"),
            *across(COLUMNS, 1.2, 0, "down", 4),
            *grid(FOUNDATIONS, 8.4, 0, columns=1),
        )
        return upright, wide

    def deal(self, deck: Cards) -> Position:
        cards = iter(deck)
        columns: dict[str, list[Card]] = {name: [] for name in COLUMNS}
        for row in range(7):
            for name in COLUMNS[row:]:
                columns[name].append(next(cards))
        tableau = {name: Pile.face_down(dealt).top_turned_up() for name, dealt in columns.items()}
        return Position({"s": stock_of(tuple(cards)), **empty(("w", *FOUNDATIONS)), **tableau})

    def follow_up(self, before: Position, play: Play, after: Position) -> Position:
        if play.move is Turn.REDEAL:
            cost = 100 if self.draws == 1 else 20 if after.redeals >= 4 else 0
            return after._replace(points=after.points - cost)
        if not isinstance(play.move, Transfer):
            return after
        source, target, *_ = play.shifts[0]
        points, taken_down = after.points, after.taken_down
        if target in FOUNDATIONS:
            points, taken_down = points + 10, taken_down - {play.move.card}
        elif source in FOUNDATIONS:
            points, taken_down = points - 15, taken_down | {play.move.card}
        elif source == "w":
            points += 5
        if after.piles[source].down != before.piles[source].down:
            points += 5
        return after._replace(points=points, taken_down=taken_down)

    def score(self, position: Position) -> int:
        if self.options["scoring"] == "vegas":
            return 5 * self.home_count(position) - 52
        return max(position.points, 0)
