"""Other deals that look the same so far. Typed, since the benchmarks use it too."""

from random import Random

from app.rules.game import Game
from app.rules.position import Pile, Position
from app.solver.hints.seen import unseen_cards


def with_unseen_shuffled(game: Game, position: Position, chance: Random) -> Position:
    places = [
        (name, index)
        for name, mask in position.unseen().items()
        for index in range(mask.bit_length())
        if mask >> index & 1
    ]
    piles = {name: list(pile.cards) for name, pile in position.piles.items()}
    unseen = unseen_cards(position, game.table.pack)
    chance.shuffle(unseen)
    # In Poker, more cards are unseen than were dealt.
    for (name, index), card in zip(places, unseen, strict=False):
        piles[name][index] = card
    return position.with_piles(
        {name: Pile(tuple(cards), position.piles[name].down) for name, cards in piles.items()}
    )
