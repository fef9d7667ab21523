"""Other deals that look the same so far. Typed, since the benchmarks use it too."""

from random import Random

from app.rules.game import Game
from app.rules.position import Position
from app.solver.player.seen import unseen_cards, with_other_shuffles, with_unseen


def with_unseen_shuffled(game: Game, position: Position, chance: Random) -> Position:
    unseen = unseen_cards(position, game.table.pack)
    chance.shuffle(unseen)
    return with_other_shuffles(with_unseen(position, unseen), chance, game.table.pack)
