"""Pile rules, first half: which cards a pile gives."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.messages import Message, _
from app.rules.building import Order
from app.rules.cards import Card
from app.rules.position import Position


class Source:
    """Gives its top card, when that is face up."""

    def reach(self, position: Position, name: str) -> int:
        """How many cards, counted from the top, the player may pick up."""
        cards, down = position.piles[name]
        return 1 if len(cards) > down.bit_length() else 0

    def refusal(self, card: Card) -> Message:
        return _("The {card} is covered. Only the top card of that pile can move.", card=card)


TOP_CARD = Source()


@dataclass(frozen=True)
class Runs(Source):
    """Any card on which the rest lie in this order."""

    order: Order

    def reach(self, position: Position, name: str) -> int:
        cards, down = position.piles[name]
        lowest, lead = down.bit_length(), len(cards) - 1
        guests, base = self.order.guests, position.base
        while lead > lowest and cards[lead].face in guests(cards[lead - 1], base):
            lead -= 1
        return len(cards) - lead if cards else 0

    def refusal(self, card: Card) -> Message:
        return _(
            "The cards on the {card} do not form a run with it, so it cannot move yet.", card=card
        )


@dataclass(frozen=True)
class AnyFaceUp(Source):
    """Any face-up card, with all that lies on it in whatever order."""

    def reach(self, position: Position, name: str) -> int:
        cards, down = position.piles[name]
        return len(cards) - down.bit_length()


@dataclass(frozen=True)
class Uncovered(Source):
    """Piles of one card that overlap each other, as in a pyramid."""

    covers: Mapping[str, tuple[str, str]]

    def is_covered(self, position: Position, name: str) -> bool:
        over = self.covers.get(name)
        return bool(over and (position.piles[over[0]].cards or position.piles[over[1]].cards))

    def lying_over(self, name: str) -> set[str]:
        """All the piles that must be cleared before this one is free."""
        over = self.covers.get(name, ())
        return set(over).union(*map(self.lying_over, over))

    def reach(self, position: Position, name: str) -> int:
        return 1 if position.piles[name].cards and not self.is_covered(position, name) else 0

    def refusal(self, card: Card) -> Message:
        return _("The {card} is not free until both cards that overlap it are gone.", card=card)
