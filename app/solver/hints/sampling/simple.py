"""Simple players, to try one deal many times. They never take a move back."""

from functools import reduce

from app.rules.game import Game
from app.rules.position import NO_BASE, Position
from app.solver.hints.sampling.choice import best_line
from app.solver.hints.sampling.sampler import NODES_A_WIDTH, Sampler
from app.solver.hints.sampling.styles import style_for
from app.solver.hints.seen import as_seen

# So many moves in a hundred are any sensible one, in place of the likeliest.
_SLIPS = 30


def simple_wins(game: Game, start: Position, tries: int, seed: int = 0) -> int:
    """How many tries at the true deal are won by rules of thumb, with random slips.

    The player looks at no face-down card, but knows a stock that comes round again.
    """
    if (style := style_for(game)) is None:
        raise ValueError(f"{game.name} has no rollouts.")
    if start.base != NO_BASE:
        return Sampler(game, start, style._replace(trained=False)).try_deal(tries, seed, _SLIPS)
    firsts = game.legal_moves(start)
    return sum(
        simple_wins(game, game.play(start, move), len(range(index, tries, len(firsts))), seed)
        for index, move in enumerate(firsts)
    )


def tidy_wins(game: Game, start: Position, tries: int) -> int:
    """For Spider's family: how many tries are won by the hints' beam search alone, kept narrow.

    The first try keeps one table in mind at each step, the second two, and so on.
    """
    if (style := style_for(game)) is None or not style.beam:
        raise ValueError(f"{game.name} has no beam search.")
    wins = 0
    for width in range(1, tries + 1):
        position, narrow = start, style._replace(nodes=width * NODES_A_WIDTH, most_ways=1)
        while not game.is_over(position):
            if not (line := best_line(game, as_seen(position, game.table.pack), narrow)):
                break
            position = reduce(game.play, line, position)
        wins += game.is_won(position)
    return wins
