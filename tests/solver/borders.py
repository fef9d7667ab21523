"""Positions that the solver calls lost, one move after a position that it won.

A win is checked by replaying it, so only a loss can be wrong, and a wrong one lies on this border.
"""

import random
from functools import reduce

from app.solver.outcome import Verdict
from app.solver.search import solve

PATIENT = 600.0


def verdict_of(game, position, states=30_000):
    return solve(game, position, PATIENT, states).verdict


def wander(game, position, chance, moves):
    """Random play. Choosing the kind of move first keeps draws from being crowded out."""
    for _ in range(moves):
        plays = game.plays(position)
        if not plays:
            return
        kinds = {}
        for play in plays:
            kind = tuple((shift.source[0], shift.target[0]) for shift in play.shifts[:1])
            kinds.setdefault(kind, []).append(play)
        position = game.carry_out(position, chance.choice(chance.choice(list(kinds.values()))))
        yield position


def just_lost(game, seed, latest=0.4):
    """Follow a win for at least this share of its moves, then stray until the game is lost."""
    chance = random.Random(f"{game} {seed}")
    start = game.start(str(seed))
    found = solve(game, start, PATIENT, 30_000)
    if found.verdict is Verdict.UNWINNABLE:
        yield start
    if found.verdict is not Verdict.WINNABLE:
        return
    for _ in range(3):
        followed = int(len(found.moves) * chance.uniform(latest, min(latest + 0.4, 1)))
        position = reduce(game.play, found.moves[:followed], start)
        strayed = list(wander(game, position, chance, 40))
        low, high = -1, len(strayed) - 1
        if not strayed or verdict_of(game, strayed[high]) is not Verdict.UNWINNABLE:
            continue
        while high - low > 1:
            middle = (low + high) // 2
            if verdict_of(game, strayed[middle]) is Verdict.UNWINNABLE:
                high = middle
            else:
                low = middle
        yield strayed[high]
