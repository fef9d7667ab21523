"""Scorpion: move any card with all that lies on it, and build four suits in place."""

from itertools import pairwise

from app.rules.building import IN_SUIT
from app.rules.cards import ACE, KING, Cards
from app.rules.game import Game
from app.rules.layout import Layout, Slot, across
from app.rules.position import Pile, Position, numbered, row_by_row, stock_of
from app.rules.sources import AnyFaceUp
from app.rules.stocks import ToColumns
from app.rules.targets import KINGS, Column

COLUMNS = numbered("t", 7)


class Scorpion(Game):
    id = "scorpion"
    name = "Scorpion"

    def set_up(self) -> None:
        self.stock = ToColumns(COLUMNS[:3])
        self.order = IN_SUIT
        self.sources = dict.fromkeys(COLUMNS, AnyFaceUp())
        self.targets = dict.fromkeys(COLUMNS, Column(IN_SUIT, KINGS))

    def layouts(self) -> tuple[Layout, ...]:
        upright = (Slot("s", 0, 0), *across(COLUMNS, 0, 1.1, "down", 5.5))
        wide = (Slot("s", 0, 0), *across(COLUMNS, 1.3, 0, "down", 5))
        return upright, wide

    def deal(self, deck: Cards) -> Position:
        tableau = row_by_row(COLUMNS, deck[:49])
        tableau |= {name: Pile(tableau[name].cards, down=0b111) for name in COLUMNS[:4]}
        return Position({"s": stock_of(deck[49:]), **tableau})

    def is_won(self, position: Position) -> bool:
        piles = position.piles
        return all(len(piles[c].cards) in (0, 13) for c in COLUMNS) and self.score(position) == 52

    def score(self, position: Position) -> int:
        score = 0
        for name in COLUMNS:
            cards, down = position.piles[name]
            if cards and not down and cards[0].rank == KING:
                score += 1
            for under, card in pairwise(cards[down.bit_length() :]):
                score += card in IN_SUIT.guests(under, ACE)
        return score

    def progress(self, position: Position) -> float:
        return self.score(position) / 52
