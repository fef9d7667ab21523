"""The position as the player knows it. Nothing else in this package meets a true unseen card."""

from app.rules.cards import DECK, Card
from app.rules.position import Pile, Position


def unseen_cards(position: Position) -> list[Card]:
    """Every card that the player has not seen, in deck order; those in no pile too."""
    masks = position.unseen()
    seen = {
        card
        for name, pile in position.piles.items()
        for index, card in enumerate(pile.cards)
        if not masks.get(name, 0) >> index & 1
    }
    return [card for card in DECK if card not in seen]


def as_seen(position: Position) -> Position:
    """The position with stand-ins for its unseen cards, the same however those really lie."""
    stand_ins = iter(unseen_cards(position))
    changed = {}
    for name, mask in position.unseen().items():
        cards, down = position.piles[name]
        masked = (next(stand_ins) if mask >> i & 1 else card for i, card in enumerate(cards))
        changed[name] = Pile(tuple(masked), down)
    return position.with_piles(changed)
