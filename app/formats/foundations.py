"""The foundations of a board, which may list their cards or give only the top ones."""

from collections import Counter
from collections.abc import Iterator, Sequence

from app.formats.board import sample_deal
from app.rules.cards import ACE, KING, Card, Cards, card_of, rank_above, rank_below
from app.rules.game import Game
from app.rules.piles import Role
from app.rules.position import NO_BASE, Pile, Position
from app.rules.table import Starters


def starters(game: Game, role: Role) -> dict[str, Card]:
    """The cards that every deal puts on these piles. A board may leave them out."""
    steps = (step for step in game.table.deal if isinstance(step, Starters) and step.role is role)
    return {n: c for step in steps for n, c in zip(game.table.names(role), step.cards, strict=True)}


def readings(game: Game, written: Sequence[Card]) -> Iterator[tuple[int, dict[str, Pile]]]:
    """Each base rank with the piles that these cards can mean."""
    if game.table.names_foundations:
        yield from ((ACE, piles) for piles in _listed(game, [*game.foundations], tuple(written)))
        return
    fixed = starters(game, Role.FOUNDATION).values()
    for base in _bases(game, written):
        below_tops = [card for top in written for card in _down_from(top, base, set(fixed))]
        for cards in (Counter(written), Counter(below_tops)):
            piles = _built(game, base, cards | Counter(fixed))
            if piles is not None:
                yield base, piles


def _listed(game: Game, names: Sequence[str], cards: Cards) -> Iterator[dict[str, Pile]]:
    """Where any suit will do, a top card says too little: all are listed, pile after pile."""
    if not names:
        yield from [] if cards else [{}]
        return
    name, *others = names
    for count, card in enumerate(cards):
        if card not in game.foundations[name].wants(Position({name: Pile(cards[:count])}), name):
            break
        for piles in _listed(game, others, cards[count + 1 :]):
            yield {name: Pile(cards[: count + 1])} | piles


def _bases(game: Game, written: Sequence[Card]) -> list[int]:
    if not game.table.base_varies:
        return [ACE]
    if not written:
        return [sample_deal(game).base]
    return sorted(range(ACE, KING + 1), key=lambda rank: (written[0].rank - rank) % 13)


def _down_from(card: Card, base: int, fixed: set[Card]) -> Iterator[Card]:
    for _ in range(13):
        yield card
        if card in fixed or (not fixed and card.rank == base):
            return
        card = card_of(rank_below(card.rank), card.suit)


def _built(game: Game, base: int, left: Counter[Card]) -> dict[str, Pile] | None:
    piles, fixed = {}, starters(game, Role.FOUNDATION)
    for name in game.table.names(Role.FOUNDATION):
        cards: list[Card] = []
        if name not in game.foundations:
            suits = ([card_of(r, s) for r in range(KING, 0, -1)] for s in game.table.pack.suits)
            cards = next((suit for suit in suits if all(map(left.get, suit))), [])
        elif base != NO_BASE:
            rule = game.foundations[name]
            assert rule.suit
            card = fixed.get(name) or card_of(base, rule.suit)
            while left[card] and len(cards) < rule.size:
                cards.append(card)
                card = card_of(rank_above(card.rank), card.suit)
        left.subtract(cards)
        piles[name] = Pile(tuple(cards))
    return None if left.total() else piles
