"""Laying out a deck as a table declares."""

from app.rules.cards import ACE, Card, Cards
from app.rules.piles import DISCARD, STOCK
from app.rules.position import NO_BASE, Pile, Position, empty, stock_of
from app.rules.table import (
    BaseCard,
    BaseChosen,
    Discard,
    FirstOfRanks,
    Packets,
    Rows,
    Sink,
    Starters,
    Table,
)
from app.rules.targets import Foundation


def lay_out(table: Table, deck: Cards) -> Position:
    piles, left, base = empty(table.roles), list(deck), ACE

    def put(name: str, card: Card, face_down: bool = False) -> None:
        cards, down = piles[name]
        piles[name] = Pile((*cards, card), down | face_down << len(cards))
        left.remove(card)

    for step in table.deal:
        match step:
            case Rows(role, cards, face_down):
                names = table.names(role)
                shares, hidden = _each(names, cards), _each(names, face_down)
                for row in range(max(shares.values())):
                    for name in names:
                        if row < shares.get(name, 0):
                            put(name, left[0], row < hidden.get(name, 0))
            case Packets(role, cards):
                for name in table.names(role):
                    for card in left[:cards]:
                        put(name, card)
            case Starters(role, cards):
                for name, card in zip(table.names(role), cards, strict=True):
                    put(name, card)
            case FirstOfRanks(role, ranks):
                for name, rank in zip(table.names(role), ranks, strict=True):
                    put(name, next(card for card in left if card.rank == rank))
            case Sink(rank):
                piles |= {name: _sunk(piles[name], rank) for name in table.tableau.names}
            case Discard(rank):
                piles |= _discarded(table, piles, [c for c in deck if c.rank == rank])
            case BaseCard(index, all_suits, stays):
                base = deck[index].rank
                for card in [c for c in deck if c.rank == base] if all_suits else [deck[index]]:
                    if not (stays and card == deck[index]):
                        put(_free_foundation(table, piles, card), card)
            case BaseChosen():
                base = NO_BASE
    if STOCK in piles:
        stock = stock_of(tuple(left))
        # A stock whose top card plays shows it.
        piles[STOCK] = stock.top_turned_up() if STOCK in table.sources else stock
    return Position(piles, base)


def _each(names: tuple[str, ...], counts: int | tuple[int, ...]) -> dict[str, int]:
    if isinstance(counts, int):
        return dict.fromkeys(names, counts)
    return dict(zip(names, counts, strict=False))


def _sunk(pile: Pile, rank: int) -> Pile:
    return Pile(tuple(sorted(pile.cards, key=lambda card: card.rank != rank)))


def _discarded(table: Table, piles: dict[str, Pile], cards: list[Card]) -> dict[str, Pile]:
    columns = {name: piles[name].cards for name in table.tableau.names}
    kept = {name: Pile(tuple(c for c in held if c not in cards)) for name, held in columns.items()}
    gone = tuple(card for card in cards if any(card in held for held in columns.values()))
    return kept | {DISCARD: Pile(piles[DISCARD].cards + gone)}


def _free_foundation(table: Table, piles: dict[str, Pile], card: Card) -> str:
    return next(
        name
        for name, rule in table.targets.items()
        if isinstance(rule, Foundation) and rule.suit == card.suit and not piles[name].cards
    )
