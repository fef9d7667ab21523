"""The position as the player knows it. Hints and chances never meet a true unseen card."""

from collections.abc import Iterable
from functools import cache
from random import Random

from app.rules.cards import Card
from app.rules.packs import ONE_PACK, Pack
from app.rules.position import Pile, Position


def unseen_cards(position: Position, pack: Pack = ONE_PACK) -> list[Card]:
    """Every card that the player has not seen, by rank and suit; those in no pile too."""
    masks = position.unseen()
    seen: set[Card] = set()
    for name, (cards, _) in position.piles.items():
        mask = masks.get(name)
        seen.update((c for i, c in enumerate(cards) if not mask >> i & 1) if mask else cards)
    return [card for card in _by_face(pack) if card not in seen]


def as_seen(position: Position, pack: Pack = ONE_PACK) -> Position:
    """The position with stand-ins for all that is hidden, the same however that really lies."""
    position = with_other_shuffles(position, Random(0), pack)
    return with_unseen(position, unseen_cards(position, pack)) if position.unseen() else position


def with_unseen(position: Position, faces: Iterable[Card]) -> Position:
    """The position with these cards, in turn, in the places of its unseen ones."""
    stand_ins, changed = iter(faces), {}
    for name, mask in position.unseen().items():
        cards, down = position.piles[name]
        masked = (next(stand_ins) if mask >> i & 1 else card for i, card in enumerate(cards))
        changed[name] = Pile(tuple(masked), down)
    return position.with_piles(changed)


def with_other_shuffles(position: Position, chance: Random, pack: Pack = ONE_PACK) -> Position:
    """The position with an order by chance for each redeal that is still to be shuffled."""
    if not position.shuffles:
        return position
    orders = (tuple(chance.sample(pack.cards, len(pack))) for _ in position.shuffles)
    return position._replace(shuffles=tuple(orders))


@cache
def _by_face(pack: Pack) -> list[Card]:
    """Twins stand together, so that it cannot matter which of them has been seen."""
    return sorted(pack.cards, key=lambda card: (card.rank, card.suit))
