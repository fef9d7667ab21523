"""The coach's jobs for solver processes."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from app.coach.luck.results import Reading, Slip
from app.rules.autoplay import Autoplay
from app.rules.game import Game
from app.rules.moves import Move
from app.rules.position import Position
from app.teaching.hints import Hint
from app.workers.jobs import Report

if TYPE_CHECKING:
    from app.solver.review import Review


def find_hint(game: Game, report: Report, line: Sequence[Position], plan: Sequence[Move]) -> Hint:
    from app.solver.hints import hint

    return hint(game, line, plan)


def find_way(
    game: Game, report: Report, position: Position, autoplay: Autoplay, seconds: float
) -> Hint:
    from app.coach.wins import hint_to_win

    return hint_to_win(game, position, autoplay, seconds)


def judge_line(game: Game, report: Report, line: Sequence[Position], seconds: float) -> "Review":
    from app.solver.review import review_line

    return review_line(game, line, seconds, report)


def read_chances(
    game: Game, report: Report, asked: Sequence[tuple[Position, Move | None]]
) -> list[Reading]:
    from app.coach.luck.chances import read

    return [read(game, position, move) for position, move in asked]


def find_mistakes(
    game: Game,
    report: Report,
    positions: Sequence[Position],
    moves: Sequence[Move],
    readings: Mapping[int, Reading],
    lost_at: int | None,
    win: tuple[Move, ...],
) -> list[Slip]:
    from app.coach.luck.mistakes import find_slips

    return find_slips(game, positions, moves, readings, lost_at, win)


def find_wins(
    game: Game,
    report: Report,
    asked: Sequence[tuple[Position, Sequence[Move]]],
    autoplay: Autoplay,
    seconds: float,
) -> list[Sequence[Move]]:
    """For each position, a win that starts with its line, or nothing. `seconds` are for each."""
    from app.coach.wins import win_after, with_autoplay

    wins = ((start, win_after(game, start, opening, seconds)) for start, opening in asked)
    return [win and with_autoplay(game, start, win, autoplay) for start, win in wins]
