"""Golf: clear seven columns onto the waste, one rank up or down."""

from app.rules.cards import Cards
from app.rules.game import Game
from app.rules.layout import Layout, Slot, across, waste
from app.rules.options import Option
from app.rules.position import Pile, Position, numbered, row_by_row, stock_of
from app.rules.sources import TOP_CARD
from app.rules.stocks import ToWaste
from app.rules.targets import Neighbours

COLUMNS = numbered("t", 7)


class Golf(Game):
    id = "golf"
    name = "Golf"
    known_options = (
        Option("wrap", "On a King", {"no": "Nothing", "queens": "A Queen", "yes": "Queen or Ace"}),
    )

    def set_up(self) -> None:
        wrap = self.options["wrap"]
        self.stock = ToWaste()
        self.sources = dict.fromkeys(COLUMNS, TOP_CARD)
        self.targets = {"w": Neighbours(wraps=wrap == "yes", queen_on_king=wrap != "no")}

    def layouts(self) -> tuple[Layout, ...]:
        columns = across(COLUMNS, 0, 0, "down", 2.2, fanned=5)
        upright = (*columns, Slot("s", 2, 2.4), waste(3.1, 2.4, 3))
        wide = (*columns, Slot("s", 7.4, 1.2), Slot("w", 7.4, 0))
        return upright, wide

    def deal(self, deck: Cards) -> Position:
        tableau = row_by_row(COLUMNS, deck[:35])
        return Position({**tableau, "s": stock_of(deck[36:]), "w": Pile(deck[35:36])})

    def is_won(self, position: Position) -> bool:
        return position.size(*COLUMNS) == 0

    def score(self, position: Position) -> int:
        left = position.size(*COLUMNS)
        return 35 - left if left else 35 + position.size("s")

    def progress(self, position: Position) -> float:
        return 1 - position.size(*COLUMNS) / 35
