"""A review as players get it: in versions of their game, not in the solver's positions."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING

from pydantic import BaseModel, Field, computed_field

from app.coach.lines import Line
from app.coach.review.winning_line import follow
from app.play.replay import Film, Frame
from app.rules.autoplay import Autoplay
from app.rules.game import Game
from app.rules.moves import Move, parse_move
from app.rules.position import Position
from app.solver.outcome import Verdict

if TYPE_CHECKING:
    from app.solver.review import Review


class Continuation(BaseModel):
    """A win from the last position known to be winnable."""

    version: int
    frames: list[Frame] = Field(description="That position, then one frame for each move.")
    autoplay: Autoplay = Field(
        default=Autoplay.OFF,
        description="The setting that the frames are played with: that of the caller's restart "
        "from `version`, or `off` if no win with that one was found.",
    )

    def line(self) -> list[Move]:
        """Its moves, the automatic ones too."""
        return [parse_move(w.rstrip("*")) for frame in self.frames for w in frame.move.split()]


class Cause(StrEnum):
    """Of a loss: the first of these that holds."""

    UNWINNABLE = "unwinnable"
    GAVE_UP = "gave_up"
    MISTAKE = "mistake"
    BAD_LUCK = "bad_luck"


class Mistake(BaseModel):
    """A move that was clearly worse than another, on what could be known."""

    version: int = Field(description="The version that the move made.")
    better_move: str
    drop: float = Field(description="How much of the chance of winning it lost, from 0 to 1.")


class Note(BaseModel):
    version: int
    text: str


class Working(BaseModel):
    """A review that is being worked out, with what is known so far."""

    progress: float = Field(description="From 0 to 1.")
    deal: Verdict = Verdict.UNKNOWN
    chances: list[float | None] = Field(
        default=[],
        description="Empty at first. Then as in the review, but null where not yet known.",
    )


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
    # The defaults are for reviews that were stored without these.
    chances: list[float | None] = Field(
        default=[],
        description="For each version, how often fair play wins on what was seen, from 0 to 1. "
        "Null for positions undone for good, and for undecided ones with nothing hidden.",
    )
    mistakes: list[Mistake] = Field(default=[], description="The worst first.")
    notes: list[Note] = Field(default=[], description="An explanation of each mistake.")
    hinted_moves: int = Field(default=0, description="Of those that were kept. None is judged.")
    cause: Cause | None = Field(default=None, description="Null for a win, or when undecided.")
    summary: str = Field(default="", description="The outcome and its cause, as a headline.")
    explanation: str = Field(default="", description="A sentence or two about the cards.")

    @computed_field(description="How many versions are `unknown`. If any, it can be asked again.")  # type: ignore[prop-decorator]
    @property
    def undecided(self) -> int:
        return self.verdicts.count(Verdict.UNKNOWN)

    def win(self) -> list[Move]:
        """From the last position known to be winnable; empty if there is none, or it is won."""
        if self.losing_move is not None:
            return list(map(parse_move, self.winning_line))
        return self.continuation.line() if self.continuation else []


def findings_of(
    game: Game, line: Line, review: "Review", autoplay: Autoplay = Autoplay.OFF
) -> Findings:
    last, verdicts = review.last_winnable, review.verdicts
    losing_move = better_move = None
    moves = [*line.stations[0].entry.automatic, *review.deal_line] if last is not None else []
    if last is not None and verdicts[last + 1 : last + 2] == (Verdict.UNWINNABLE,):
        losing_move, better_move = line.stations[last + 1].version, str(review.winning_line[0])
        moves = list(review.winning_line)
    continuation = None
    if last is not None and review.winning_line:
        start, version, _ = line.stations[last]
        continuation = continuation_of(game, version, start, review.winning_line, autoplay)
    return Findings(
        deal=verdicts[0],
        losing_move=losing_move,
        better_move=better_move,
        winning_line=list(map(str, moves)),
        verdicts=[None if index is None else verdicts[index] for index in line.station_of_version],
        continuation=continuation,
    )


def continuation_of(
    game: Game, version: int, start: Position, win: Sequence[Move], autoplay: Autoplay
) -> Continuation:
    strides = follow(game, start, win, autoplay)
    if not game.is_won(strides[-1].position):
        autoplay, strides = Autoplay.OFF, follow(game, start, win, Autoplay.OFF)
    film, moves = Film(game), 0
    film.add(start, "", moves)
    for stride in strides:
        moves += 1 + len(stride.automatic)
        film.add(stride.position, str(stride), moves)
    return Continuation(version=version, frames=film.frames, autoplay=autoplay)
