"""How lines of play fare in samples of the unseen cards."""

import math
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from app.rules.game import Game
from app.rules.moves import Move, Transfer
from app.rules.position import NO_BASE, Position
from app.solver.hints.sampling.sampler import NO_LIMIT, Sampler
from app.solver.hints.sampling.steps import NO_STEP, SEARCH
from app.solver.hints.sampling.styles import Style, style_for
from app.solver.hints.seen import as_seen

_ONE_STEP_DEEP = 128


class Tally(NamedTuple):
    samples: int
    wins: int
    # The mean worth of a rollout, 0 to 1: a near miss counts a little, and a win by retries less.
    worth: float
    worths: tuple[float, ...] = ()

    @property
    def error(self) -> float:
        """The standard error of `worth`."""
        return float(np.std(self.worths)) / math.sqrt(self.samples)

    def lead_over(self, other: "Tally") -> tuple[float, float]:
        """How much more this is worth than a line in the same samples, and the standard error."""
        spread = float(np.std(np.subtract(self.worths, other.worths)))
        return self.worth - other.worth, spread / math.sqrt(self.samples)


def sampled_wins(
    game: Game, position: Position, lines: Sequence[Sequence[Move]], samples: int
) -> list[Tally]:
    """For each line, how rollouts fare after it. All lines meet the same samples.

    A line may be empty, and only its last move may show a new card. No unseen card is looked at.
    """
    if (style := style_for(game)) is None:
        raise ValueError(f"{game.name} has no rollouts.")
    seen = as_seen(position, game.table.pack)
    return [_tally(game, seen, line, style, samples) for line in lines]


def disorder_after(game: Game, seen: Position, line: Sequence[Move], style: Style) -> int | None:
    """How untidy a line leaves a table of Spider's family; None if the search would not try it."""
    position = reduce(game.play, line[:-1], seen)
    # By way of the search, since a kernel for this one step would add to the compiling.
    sampler = Sampler(game, position, style._replace(nodes=_ONE_STEP_DEEP, beam=False))
    nodes = sampler.search(SEARCH)[1][1:]
    ends = nodes[(nodes["parent"] == 0) & (nodes["step"] == sampler.encoding.step_of(line[-1]))]
    return int(ends["distance"][0]) if len(ends) else None


def _tally(game: Game, start: Position, line: Sequence[Move], style: Style, samples: int) -> Tally:
    position = reduce(game.play, line[:-1], start)
    if position.unseen_count() != start.unseen_count():
        raise ValueError("Only the last move of a line may show a new card.")
    if position.base == NO_BASE:
        if not line or not isinstance(line[-1], Transfer):
            raise ValueError("The line must choose the base rank.")
        position = position._replace(base=line[-1].card.rank)
    sampler = Sampler(game, position, style)
    step = sampler.encoding.step_of(line[-1]) if line else NO_STEP
    states = np.array([sampler.encoding.state])
    won, worth = sampler.roll_out(states, np.array([step]), samples, NO_LIMIT)
    return Tally(samples, int(won.sum()), float(worth.mean()), tuple(worth[:, 0].tolist()))
