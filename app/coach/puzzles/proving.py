"""Whether a position is a puzzle. This runs in a solver process.

It is one if every win has to make a certain key move, and only a few positions can be reached
before that move without losing the win. The solver proves that each other move loses.
"""

import math
import time
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import NamedTuple

from app.coach.puzzles.puzzle import Puzzle, after, is_allowed, positions_along
from app.rules.game import Game
from app.rules.moves import Move, Pair, Play, Transfer, Turn
from app.rules.piles import ANY_FOUNDATION, STOCK, WASTE, Role
from app.rules.position import Position
from app.rules.stocks import ToWaste
from app.solver.outcome import Solution, Verdict
from app.teaching.steps import cards_of

# The positions that a plan may pass through, apart from turns of a stock that comes round.
_MOST_POSITIONS = 16
MOST_STATES, _DEAD_END_STATES = 40_000, 300
_ROUNDS_OF_CHANCE = 200


class Unclear(Exception):
    """A move is undecided, or loses for reasons that nobody could work out; or time is up."""


class Option(NamedTuple):
    play: Play
    position: Position
    wins: bool


class Prover:
    def __init__(self, game: Game, seconds: float, longest_proof: int = MOST_STATES) -> None:
        self._game, self._longest_proof = game, longest_proof
        self._stop = time.process_time() + seconds
        self._found: dict[Hashable, Solution] = {}

    @property
    def is_late(self) -> bool:
        return time.process_time() > self._stop

    def surely_wins(self, position: Position) -> bool:
        return self._decide(position).verdict is Verdict.WINNABLE

    def _decide(self, position: Position) -> Solution:
        key = self._game.key(position)
        if key not in self._found:
            self._found[key] = self._solve(position, quick=True)
        return self._found[key]

    def wins(self, position: Position) -> bool:
        """False only for a loss that is proved, and simply so."""
        found = self._decide(position)
        if found.verdict is Verdict.WINNABLE:
            return True
        if found.verdict is Verdict.UNKNOWN or found.states > self._longest_proof:
            raise Unclear
        return False

    def options(self, position: Position) -> Iterator[Option]:
        """Of moves that come to the same, as to either of two free cells, only the first."""
        game, seen = self._game, {self._game.key(position)}
        for play in game.plays(position):
            reached = after(game, position, play)
            if is_allowed(game, play) and (key := game.key(reached)) not in seen:
                seen.add(key)
                yield Option(play, reached, self.wins(reached))

    def puzzle_at(self, start: Position, most_moves: int) -> Puzzle | None:
        """The hardest whose plan moves at most so many cards. The start must be winnable."""
        best = None
        for key_move in self._key_moves(start, most_moves):
            try:
                found = self._plan_through(start, partial(self._has_gist, key_move))
                is_harder = found and found.blind_chance < (best.blind_chance if best else 1) - 0.01
                if found and is_harder and not self._is_taken_back(found):
                    best = found
            except Unclear:
                break
        return best

    def choice_at(self, start: Position) -> Puzzle | None:
        """For a position with several ways to win: any move that keeps the win solves it."""
        return self._plan_through(start, lambda position, play: not self.is_endless(play))

    def is_dead_end(self, position: Position) -> bool:
        return self._solve(position, True, _DEAD_END_STATES).verdict is Verdict.UNWINNABLE

    def winning_line(self, position: Position) -> tuple[Move, ...]:
        return self._solve(position, quick=False).moves

    def is_endless(self, play: Play) -> bool:
        stock = self._game.stock
        return isinstance(play.move, Turn) and isinstance(stock, ToWaste) and stock.passes is None

    def _solve(self, position: Position, quick: bool, states: int = MOST_STATES) -> Solution:
        from app.solver.search import solve

        if self.is_late:
            raise Unclear
        return solve(self._game, position, math.inf, states, quick=quick)

    def _key_moves(self, position: Position, most: int) -> Iterator[Hashable]:
        """A move that every win makes is in the solver's win too."""
        for move in self.winning_line(position):
            play = self._game.check(position, move)
            if not self.is_endless(play):
                yield self._gist(position, play)
            position, most = (
                self._game.carry_out(position, play),
                most - (not isinstance(move, Turn)),
            )
            if not most:
                break

    def _gist(self, position: Position, play: Play) -> Hashable:
        """What stays the same about a move, whenever it is made and whichever space it takes."""
        if isinstance(play.move, Turn):
            return position.top(STOCK)
        if isinstance(play.move, Pair):
            return play.move
        target = play.shifts[0].target
        role = self._game.roles[target]
        return play.move.card, role, position.top(target) if role is Role.TABLEAU else None

    def _is_taken_back(self, puzzle: Puzzle) -> bool:
        """Whether the answer sends up a card that the win then has to bring down again."""
        game, last = self._game, puzzle.solution[-1]
        if not _goes_up(last):
            return False
        end = positions_along(game, puzzle.holding[0], puzzle.solution)[-1]
        return any(cards_of(move) == cards_of(last) for move in self.winning_line(end))

    def _has_gist(self, gist: Hashable, position: Position, play: Play) -> bool:
        return self._gist(position, play) == gist

    def _plan_through(
        self, start: Position, is_key_move: Callable[[Position, Play], bool]
    ) -> Puzzle | None:
        game = self._game
        lines: dict[Hashable, tuple[Move, ...]] = {game.key(start): ()}
        holding, solved, ways = [start], {}, {}
        solution: tuple[Move, ...] = ()
        for position in holding:
            line = lines[game.key(position)]
            ways[game.key(position)] = leads_to = list[Hashable]()
            # Of several answers, the one to show is not a card that may have to come down again.
            options = sorted(self.options(position), key=lambda one: _goes_up(one.play.move))
            for play, reached, wins in options:
                leads_to.append(key := game.key(reached))
                if wins and is_key_move(position, play):
                    solved[key], solution = reached, solution or (*line, play.move)
                elif wins and key not in lines:
                    lines[key] = (*line, play.move)
                    holding.append(reached)
                    if game.is_won(reached) or len(holding) > self._room(start):
                        return None
        chances = _blind_chances(ways, solved)
        # With twins, one position may come with and without the key move.
        if not all(chances.values()) or solved.keys() & lines.keys():
            return None
        return Puzzle(holding, list(solved.values()), solution, chances[game.key(start)])

    def _room(self, start: Position) -> int:
        stock = self._game.stock
        comes_round = isinstance(stock, ToWaste) and stock.passes is None
        return _MOST_POSITIONS + (3 * start.size(STOCK, WASTE) if comes_round else 0)


def _goes_up(move: Move) -> bool:
    return isinstance(move, Transfer) and move.target == ANY_FOUNDATION


def _blind_chances(
    ways: dict[Hashable, list[Hashable]], solved: dict[Hashable, Position]
) -> dict[Hashable, float]:
    """For each position on the way, the chance that random moves solve the puzzle from there."""
    chances = dict.fromkeys(ways, 0.0)
    for _ in range(_ROUNDS_OF_CHANCE):
        for key, reached in ways.items():
            chances[key] = sum(chances.get(k, k in solved) for k in reached) / (len(reached) or 1)
    return chances
