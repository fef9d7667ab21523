"""A simple player, to try one deal many times: rules of thumb, random slips and no going back."""

from app.rules.game import Game
from app.rules.position import NO_BASE, Position
from app.solver.hints.sampling.sampler import Sampler
from app.solver.hints.sampling.styles import style_for

# So many moves in a hundred are any sensible one, in place of the likeliest.
_SLIPS = 30


def simple_wins(game: Game, start: Position, tries: int, seed: int = 0) -> int:
    """How many tries at the true deal are won.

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
