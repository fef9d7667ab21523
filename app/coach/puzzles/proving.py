"""Whether a position is a puzzle. This runs in a solver process.

It is one if every win has to make a certain key move, and only a few positions can be reached
before that move without losing the win. The solver proves that each other move loses.
"""

import math
import time
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from app.coach.puzzles.puzzle import Puzzle, after, is_allowed
from app.rules.game import Game
from app.rules.moves import Move, Pair, Play, Turn
from app.rules.piles import STOCK, WASTE, Role
from app.rules.position import Position
from app.rules.stocks import ToWaste
from app.solver.outcome import Solution, Verdict

# The positions that a plan may pass through, apart from turns of a stock that comes round.
_MOST_POSITIONS = 16
_MOST_STATES, _DEAD_END_STATES = 40_000, 300
_ROUNDS_OF_CHANCE = 200


class Unclear(Exception):
    """A move is undecided, or loses for reasons that nobody could work out; or time is up."""


class Option(NamedTuple):
    play: Play
    position: Position
    wins: bool


class Prover:
    def __init__(self, game: Game, seconds: float, longest_proof: int = _MOST_STATES) -> None:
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
        verdict, _, _, states = self._decide(position)
        if verdict is Verdict.WINNABLE:
            return True
        if verdict is Verdict.UNKNOWN or states > self._longest_proof:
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
                found = self._plan_through(start, key_move)
            except Unclear:
                break
            if found and found.blind_chance < (best.blind_chance if best else 1) - 0.01:
                best = found
        return best

    def is_dead_end(self, position: Position) -> bool:
        return self._solve(position, True, _DEAD_END_STATES).verdict is Verdict.UNWINNABLE

    def winning_line(self, position: Position) -> tuple[Move, ...]:
        return self._solve(position, quick=False).moves

    def is_endless(self, play: Play) -> bool:
        stock = self._game.stock
        return isinstance(play.move, Turn) and isinstance(stock, ToWaste) and stock.passes is None

    def _solve(self, position: Position, quick: bool, states: int = _MOST_STATES) -> Solution:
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

    def _plan_through(self, start: Position, key_move: Hashable) -> Puzzle | None:
        game = self._game
        lines: dict[Hashable, tuple[Move, ...]] = {game.key(start): ()}
        holding, solved, ways = [start], {}, {}
        solution: tuple[Move, ...] = ()
        for position in holding:
            line = lines[game.key(position)]
            ways[game.key(position)] = leads_to = list[Hashable]()
            for play, reached, wins in self.options(position):
                leads_to.append(key := game.key(reached))
                if wins and self._gist(position, play) == key_move:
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


def _blind_chances(
    ways: dict[Hashable, list[Hashable]], solved: dict[Hashable, Position]
) -> dict[Hashable, float]:
    """For each position on the way, the chance that random moves solve the puzzle from there."""
    chances = dict.fromkeys(ways, 0.0)
    for _ in range(_ROUNDS_OF_CHANCE):
        for key, reached in ways.items():
            chances[key] = sum(chances.get(k, k in solved) for k in reached) / (len(reached) or 1)
    return chances
