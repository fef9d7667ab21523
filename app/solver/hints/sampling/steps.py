"""What the search and the rollouts share with the models that they play on.

A step is one move, or a few that belong together, as a number that only its model can read.
"""

from typing import Any

from app.solver.engine.moves import MOST_MOVES
from app.solver.jit import inner

# A game's rules with the present sample; one position under them; an array of any kind.
Model = Any
State = Any
Array = Any

# Which steps to list: those worth a try in a rollout, those worth searching, or all.
ROLLOUT, SEARCH, THOROUGH = range(3)
# In place of a number of steps, in a rollout: the rest is a formality.
AS_GOOD_AS_WON = -1
NO_STEP = -1
# The legal moves, and two for each card of a stock.
MOST_STEPS = MOST_MOVES + 264
# Set in a step that does nothing but turn the stock.
TURNS_STOCK = 1 << 31
_MIX = 0x2545F4914F6CDD1D


@inner
def rated(merit: int, step: int) -> int:
    """Steps of greater merit are greater numbers, and are tried first."""
    return merit << 32 | step


@inner
def merit_of(step: int) -> int:
    return step >> 32


@inner
def unrated(step: int) -> int:
    return step & 0xFFFFFFFF


@inner
def mixed(key: int, word: int) -> int:
    key = (key * _MIX + word) * _MIX
    return key ^ (key >> 32 & 0xFFFFFFFF)


@inner
def next_random(state: int) -> int:
    """A linear congruential step (Knuth's constants); `below` reads its high bits."""
    return state * 6364136223846793005 + 1442695040888963407


@inner
def below(limit: int, state: int) -> int:
    return (state >> 33 & 0x7FFFFFFF) * limit >> 31
