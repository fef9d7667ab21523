"""One position in compiled form, ready to be searched and sampled."""

from typing import Protocol

import numpy as np

from app.rules.game import Game
from app.rules.moves import Move
from app.rules.position import Position
from app.solver.hints.sampling.best_first import NODE, Order, search
from app.solver.hints.sampling.building.encoding import Building
from app.solver.hints.sampling.clearing.encoding import Clearing
from app.solver.hints.sampling.rollouts import DEEPEST, OUTCOME, roll_out
from app.solver.hints.sampling.steps import MOST_STEPS, NO_STEP, THOROUGH, Array, Model, State
from app.solver.hints.sampling.styles import Policy, Style

_THOROUGH_NODES = 16384
# A beam has room to go some twenty steps deep.
NODES_A_WIDTH = 160
NO_LIMIT = 1 << 62
# As a number of retries: not even a step that leads back to a known state is taken back.
_NO_GOING_BACK = -1
# Shared by all rollouts, of which a process runs one at a time.
_STEPS = np.empty((DEEPEST + 2, MOST_STEPS), np.int64)


class Encoding(Protocol):
    model: Model
    state: State

    def moves_of(self, position: Position, step: int) -> list[Move]:
        """A step as the rules write it, in the position that it is made in."""

    def step_of(self, move: Move) -> int:
        """A legal move of the encoded position."""


class Sampler:
    """The position must come from `as_seen`, except for `try_deal`."""

    def __init__(self, game: Game, position: Position, style: Style) -> None:
        self.game, self.position, self.style = game, position, style
        kind = Building if style.policy < Policy.STREAKS else Clearing
        self.encoding: Encoding = kind(game, position, style)
        self._random = position.unseen_count()
        self._stack, self._keys = self._states(DEEPEST + 2), np.zeros(4096, np.int64)

    def search(self, mode: int, draws_first: bool = False) -> tuple[Array, Array]:
        """The states within reach without a new card or with just one, and their nodes."""
        style = self.style
        most, greed, width = style.nodes, 0, style.nodes // NODES_A_WIDTH * style.beam
        if mode == THOROUGH:
            most, greed, width = _THOROUGH_NODES, 1, 0
        order = Order(greed, width, style.redeal_cost, style.trained, draws_first)
        states, nodes = self._states(most), np.empty(most, NODE)
        scratch = np.zeros(2 << (most - 1).bit_length(), np.int64), np.empty(most, np.int64)
        size = search(self.encoding.model, states, nodes, (*scratch, _STEPS[0]), mode, order)
        return states[:size], nodes[:size]

    def line_to(self, nodes: Array, node: int) -> list[Move]:
        steps = []
        while node:
            steps.append(int(nodes["step"][node]))
            node = nodes["parent"][node]
        position, line = self.position, []
        for step in reversed(steps):
            for move in self.encoding.moves_of(position, step):
                position = self.game.play(position, move)
                line.append(move)
        return line

    def roll_out(
        self, states: Array, last_steps: Array, samples: int, steps: int
    ) -> tuple[Array, Array]:
        """By new sample and by state: whether its rollout won, and what that is worth, 0 to 1."""
        style = self.style
        outcomes = self._outcomes(states, last_steps, samples, steps, style.retries, slips=0)
        distance, dead_ends = outcomes["distance"], outcomes["dead_ends"]
        # A win that took many tries is one that the player would hardly find.
        if_won, if_lost = 1 / (1 + style.hindsight * dead_ends), style.near * style.decay**distance
        return distance == 0, np.where(distance == 0, if_won, if_lost)

    def try_deal(self, tries: int, seed: int, slips: int) -> int:
        """How many rollouts win with the cards as they lie, slipping in so many steps of 100."""
        self._random = seed % NO_LIMIT
        start, no_step = self._states(1), np.array([NO_STEP], np.int64)
        outcomes = self._outcomes(start, no_step, tries, NO_LIMIT, _NO_GOING_BACK, slips)
        return int(np.count_nonzero(outcomes["distance"] == 0))

    def _outcomes(
        self, states: Array, last_steps: Array, samples: int, steps: int, retries: int, slips: int
    ) -> Array:
        outcomes = np.empty((samples, len(states)), OUTCOME)
        model, scratch = self.encoding.model, (self._stack, _STEPS, self._keys)
        made, self._random = roll_out(
            model, states, last_steps, outcomes, scratch, self._random, steps, retries, slips
        )
        return outcomes[:made]

    def _states(self, count: int) -> Array:
        """Room for so many states, the first of them the position's."""
        first = self.encoding.state
        states = np.empty((count, *first.shape), first.dtype)
        states[0] = first
        return states
