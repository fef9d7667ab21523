"""The moves that lose a puzzle, and their themes."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from app.coach.puzzles.puzzle import AUTOPLAY, Puzzle, after, allowed_plays, positions_along
from app.rules.autoplay import run_autoplay
from app.rules.game import Game
from app.rules.history import Status
from app.rules.moves import Move, Turn
from app.rules.position import Position
from app.teaching.themes import Finding, find_theme


class Trap(NamedTuple):
    # How many moves of the solution come before it.
    place: int
    move: Move
    finding: Finding


def telling_trap(game: Game, puzzle: Puzzle, mistake: Move | None = None) -> Trap | None:
    """The mistake, or the first of the puzzle's theme; else of the theme that most of them have.

    A card that is played wrongly teaches more than a turn of the stock, which nearly always loses.
    """
    found = []
    for trap in _traps(game, puzzle):
        if trap.move == mistake or trap.finding.theme.id == puzzle.theme:
            return trap
        found.append(trap)
    found = [trap for trap in found if not isinstance(trap.move, Turn)] or found
    counts = Counter(trap.finding.theme for trap in found)
    return max(found, key=lambda trap: counts[trap.finding.theme], default=None)


def theme_of(game: Game, puzzle: Puzzle, position: Position, move: Move) -> Finding | None:
    """Of a move that loses, in one of the puzzle's positions."""
    better = _with_autoplay(game, position, _way_on(game, puzzle, position))
    return find_theme(game, position, move, better, sees_all=True)


def _traps(game: Game, puzzle: Puzzle) -> Iterator[Trap]:
    """Each move counts once, where it first loses."""
    met: set[Move] = set()
    positions = positions_along(game, puzzle.holding[0], puzzle.solution[:-1])
    for place, position in enumerate(positions):
        for play in (play for play in allowed_plays(game, position) if play.move not in met):
            if puzzle.judge(game, after(game, position, play)) is Status.LOST:
                met.add(play.move)
                if finding := theme_of(game, puzzle, position, play.move):
                    yield Trap(place, play.move, finding)


def _way_on(game: Game, puzzle: Puzzle, start: Position) -> Sequence[Move]:
    """The rest of the solution and its sequel; from off that line, the shortest way to solve it."""
    for place, position in enumerate(positions_along(game, puzzle.holding[0], puzzle.solution)):
        if position.piles == start.piles:
            return (*puzzle.solution[place:], *puzzle.sequel)
    waiting: deque[tuple[Position, tuple[Move, ...]]] = deque([(start, ())])
    holding, solved = set(map(game.key, puzzle.holding)), set(map(game.key, puzzle.solved))
    while waiting:
        position, line = waiting.popleft()
        for play in allowed_plays(game, position):
            reached = after(game, position, play)
            if (key := game.key(reached)) in solved:
                return (*line, play.move)
            if key in holding:
                holding.remove(key)
                waiting.append((reached, (*line, play.move)))
    return ()


def _with_autoplay(game: Game, position: Position, moves: Sequence[Move]) -> list[Move]:
    line = []
    for move in moves:
        position, automatic = run_autoplay(game, game.play(position, move), AUTOPLAY)
        line += [move, *automatic]
    return line
