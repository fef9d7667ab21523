"""Cards as bit numbers, and the rules' facts about them as masks."""

from collections.abc import Callable, Iterable, Sequence

from app.rules.cards import DECK, Card
from app.rules.game import Game
from app.rules.piles import STOCK, WASTE
from app.rules.position import Position
from app.solver.jit import Words, inner, lowest_bit, words

ALL_CARDS = (1 << 52) - 1
NONE = -1


class Numbering:
    def __init__(self, cards: Iterable[Card]) -> None:
        self.cards = tuple(cards)
        self.number = {card: index for index, card in enumerate(self.cards)}

    def numbers(self, cards: Iterable[Card]) -> list[int]:
        return [self.number[card] for card in cards]

    def mask(self, cards: Iterable[Card]) -> int:
        return sum(1 << self.number[card] for card in cards)

    def mask_of_piles(self, position: Position, names: Iterable[str]) -> int:
        return sum(self.mask(position.piles[name].cards) for name in names)

    def cards_in(self, mask: int) -> list[Card]:
        return [card for index, card in enumerate(self.cards) if mask >> index & 1]

    def table(self, related: Callable[[Card], Iterable[Card]]) -> Words:
        """For each card, the mask of the cards related to it."""
        return words(self.mask(related(card)) for card in self.cards)


# Four bits to a rank, lowest first; each suit keeps its place among the four.
BY_RANK = Numbering(DECK)


@inner
def next_up(home: int) -> int:
    """The cards that the foundations want, when numbered `BY_RANK`."""
    return (home << 4 | 15) & ~home & ALL_CARDS


@inner
def list_remaining(order: Words, remaining: int, listed: Words) -> int:
    """Write the cards of `order` that are in the mask `remaining` to `listed`; say how many."""
    count = 0
    for card in order:
        listed[count] = card
        count += remaining >> card & 1
    return count


@inner
def uncovered(cards: int, covers: Words, lying: int) -> int:
    """Those of `cards` on which none of the cards `lying` lies."""
    free = 0
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        if not covers[card] & lying:
            free |= 1 << card
    return free


def covers_of(game: Game, position: Position) -> dict[Card, list[Card]]:
    """Each card of the tableau, with all the cards that must go before it."""
    covers: dict[Card, list[Card]] = {}
    overlaps = game.table.overlaps
    for name in game.table.tableau.names:
        cards, piles = position.piles[name].cards, overlaps.lying_over(name) if overlaps else ()
        over = [card for pile in piles for card in position.piles[pile].cards]
        covers |= {card: [*cards[index + 1 :], *over] for index, card in enumerate(cards)}
    return covers


def talon(position: Position) -> Sequence[Card]:
    """The waste and the stock, in the order that they are drawn."""
    return position.piles[WASTE].cards + position.piles[STOCK].cards[::-1]
