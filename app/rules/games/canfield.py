"""Canfield: a reserve of thirteen, and foundations that start from any rank."""

from app.rules.building import ALTERNATE
from app.rules.cards import NO_CARD, OF_RANK, SUITS, Cards
from app.rules.game import Game
from app.rules.layout import Layout, Slot, across, grid, waste
from app.rules.moves import Play, Transfer, Turn
from app.rules.options import Option
from app.rules.position import (
    FOUNDATIONS,
    NO_BASE,
    Pile,
    Position,
    empty,
    numbered,
    row_by_row,
    stock_of,
)
from app.rules.sources import TOP_CARD, Runs
from app.rules.stocks import ToWaste
from app.rules.targets import SUIT_FOUNDATIONS, Column

COLUMNS = numbered("t", 4)


class Canfield(Game):
    id = "canfield"
    name = "Canfield"
    known_options = (
        Option("draw", "Draw", {"3": "Three cards", "1": "One card"}),
        Option("start", "Base rank", {"dealt": "One dealt", "all": "All four", "choose": "Choose"}),
        Option("reserve", "Reserve", {"first": "Must be played", "free": "Free choice"}),
    )
    interchangeable = (COLUMNS,)

    def set_up(self) -> None:
        self.draws = int(self.options["draw"])
        self.reserve_first = self.options["reserve"] == "first"
        self.stock = ToWaste(self.draws, passes=None)
        self.order = ALTERNATE
        self.sources = {**dict.fromkeys(COLUMNS, Runs(ALTERNATE)), "r1": TOP_CARD, "w": TOP_CARD}
        self.targets = SUIT_FOUNDATIONS | dict.fromkeys(COLUMNS, Column(ALTERNATE))

    def layouts(self) -> tuple[Layout, ...]:
        hand = (Slot("s", 0, 0), waste(1, 0, self.draws), Slot("r1", 0.5, 1.2))
        square = (*hand, *across(FOUNDATIONS, 3.1, 0), *across(COLUMNS, 3.1, 1.1, "down", 3))
        upright = (
            *across(FOUNDATIONS, 1.2, 0),
            Slot("r1", 0, 1.1),
            *across(COLUMNS, 1.2, 1.1, "down", 3),
            Slot("s", 4.2, 4.2),
            waste(3.1 - (self.draws - 1) / 2, 4.2, self.draws),
        )
        wide = (*hand, *across(COLUMNS, 3.1, 0, "down", 3.2), *grid(FOUNDATIONS, 7.3, 0, columns=2))
        return square, upright, wide

    def deal(self, deck: Cards) -> Position:
        start = self.options["start"]
        starters = {"dealt": {deck[13]}, "all": OF_RANK[deck[13].rank], "choose": NO_CARD}[start]
        rest = tuple(card for card in deck if card not in starters)
        piles = {"s": stock_of(rest[17:]), **empty(("w", *FOUNDATIONS))}
        piles |= {FOUNDATIONS[SUITS.index(card.suit)]: Pile((card,)) for card in starters}
        piles["r1"] = Pile.face_down(rest[:13]).top_turned_up()
        piles |= row_by_row(COLUMNS, rest[13:17])
        return Position(piles, base=deck[13].rank if starters else NO_BASE)

    def veto(self, position: Position, play: Play) -> str | None:
        source, target, *_ = play.shifts[0]
        if position.base == NO_BASE and not (source in COLUMNS and target in FOUNDATIONS):
            return "First send one of the four tableau cards to a foundation, to set the base rank."
        if self.reserve_first and isinstance(play.move, Turn) and self.card_plays(position, ["r1"]):
            return f"Play the {position.piles['r1'].cards[-1].name} from the reserve first."
        return None

    def follow_up(self, before: Position, play: Play, after: Position) -> Position:
        if before.base == NO_BASE and isinstance(play.move, Transfer):
            after = after._replace(base=play.move.card.rank)
        source, reserve = play.shifts[0].source, after.piles["r1"]
        if source in COLUMNS and not after.piles[source].cards and reserve.cards:
            left = reserve.without_top(1).top_turned_up()
            return after.with_piles({source: Pile(reserve.cards[-1:]), "r1": left})
        return after

    def may_send_up(self, position: Position) -> bool:
        # Any change can make the reserve playable, and so force a harmful move.
        return not (self.reserve_first and position.piles["r1"].cards)
