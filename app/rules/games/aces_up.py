"""Aces Up: discard every card that a higher one of its suit looks down on."""

from app.rules.cards import ACE, DECK, KING, NO_CARD, Card
from app.rules.game import Family, Game
from app.rules.layout import Layout, Slot, across
from app.rules.piles import DISCARD, Role
from app.rules.position import Position, numbered
from app.rules.sources import TOP_CARD
from app.rules.stocks import ToColumns
from app.rules.table import Goal, Piles, Rows, Table
from app.rules.targets import Space, Target

COLUMNS = numbered("t", 4)


def _height(card: Card) -> int:
    return KING + 1 if card.rank == ACE else card.rank


_LOWER = {
    card: frozenset(c for c in DECK if c.suit == card.suit and _height(c) < _height(card))
    for card in DECK
}


class Outranked(Target):
    def wants(self, position: Position, name: str) -> frozenset[Card]:
        return NO_CARD.union(*(_LOWER[top] for top in map(position.top, COLUMNS) if top))

    def judged_by(self, name: str) -> tuple[str, ...]:
        return COLUMNS

    def refusal(self, position: Position, name: str, card: Card) -> str:
        if card.rank == ACE:
            return "Aces are high, and never leave."
        return f"The {card.name} leaves only when a higher card of its suit is on top of a column."


class AcesUp(Game):
    id = "aces-up"
    name = "Aces Up"
    family = Family.CLEARING

    def declare(self) -> Table:
        space = Space("A card can only move to an empty column.")
        return Table(
            piles=(
                Piles(Role.STOCK),
                Piles(Role.TABLEAU, 4, TOP_CARD, space),
                Piles(Role.DISCARD, takes=Outranked()),
            ),
            deal=(Rows(Role.TABLEAU),),
            stock=ToColumns(COLUMNS),
            goal=Goal.OWN,
        )

    def layouts(self) -> tuple[Layout, ...]:
        upright = (*across(COLUMNS, 0, 0, "down", 3.2), Slot("x", 0, 3.3), Slot("s", 3, 3.3))
        wide = (Slot("s", 0, 0), *across(COLUMNS, 1.4, 0, "down", 3.2), Slot("x", 5.8, 0))
        return upright, wide

    def is_won(self, position: Position) -> bool:
        return position.size(DISCARD) == 48

    def score(self, position: Position) -> int:
        return position.size(DISCARD)

    def progress(self, position: Position) -> float:
        return self.score(position) / 48
