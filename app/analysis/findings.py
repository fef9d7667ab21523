"""A review as players get it: in versions of their game, not in the solver's positions."""

from typing import TYPE_CHECKING

from pydantic import BaseModel, Field

from app.analysis.lines import Line
from app.play.replay import Film, Frame
from app.rules.game import Game
from app.solver.outcome import Verdict

if TYPE_CHECKING:
    from app.solver.review import Review


class Continuation(BaseModel):
    """A win from the last position known to be winnable."""

    version: int
    frames: list[Frame] = Field(description="That position, then one frame for each move.")


class Findings(BaseModel):
    deal: Verdict
    losing_move: int | None = Field(
        description="The version whose move turned a winnable game into a lost one, if proved."
    )
    better_move: str | None
    winning_line: list[str] = Field(
        description="From just before the losing move if there is one, otherwise from the deal."
    )
    verdicts: list[Verdict | None] = Field(
        description="One for each version; null for positions that were undone for good."
    )
    continuation: Continuation | None


def findings_of(game: Game, line: Line, review: "Review") -> Findings:
    last, verdicts = review.last_winnable, review.verdicts
    losing_move = better_move = None
    moves = [*line.stations[0].entry.automatic, *review.deal_line] if last is not None else []
    if last is not None and verdicts[last + 1 : last + 2] == (Verdict.UNWINNABLE,):
        losing_move, better_move = line.stations[last + 1].version, str(review.winning_line[0])
        moves = list(review.winning_line)
    return Findings(
        deal=verdicts[0],
        losing_move=losing_move,
        better_move=better_move,
        winning_line=list(map(str, moves)),
        verdicts=[None if index is None else verdicts[index] for index in line.station_of_version],
        continuation=_continuation(game, line, review),
    )


def _continuation(game: Game, line: Line, review: "Review") -> Continuation | None:
    if review.last_winnable is None or not review.winning_line:
        return None
    position, version, _ = line.stations[review.last_winnable]
    film = Film(game)
    film.add(position, "", 0)
    for number, move in enumerate(review.winning_line, start=1):
        position = game.play(position, move)
        film.add(position, str(move), number)
    return Continuation(version=version, frames=film.frames)
