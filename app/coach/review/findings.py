"""A review as the API gives it."""

from collections.abc import Sequence
from enum import StrEnum

from pydantic import BaseModel, Field

from app.coach.practice import Practice
from app.coach.review.analysis import Mistake
from app.coach.review.winning_line import follow
from app.message_field import MessageText
from app.play.replay import Film, Frame
from app.rules.autoplay import Autoplay
from app.rules.game import Game
from app.rules.moves import Move, parse_move
from app.rules.position import Position
from app.solver.outcome import Verdict


class Continuation(BaseModel):
    """A win from the position at `version`."""

    version: int
    frames: list[Frame] = Field(description="That position, then one frame for each move.")
    autoplay: Autoplay = Field(
        description="The setting that the frames are played with: that of the caller's restart "
        "from `version`, or `off` if no win with that one was found.",
    )

    def line(self) -> list[Move]:
        """Its moves, the automatic ones too."""
        return [parse_move(w.rstrip("*")) for frame in self.frames for w in frame.move.split()]


class Cause(StrEnum):
    """Of a loss. The last two say what the move that lost was."""

    UNWINNABLE = "unwinnable"
    GAVE_UP = "gave_up"
    MISTAKE = "mistake"
    BAD_LUCK = "bad_luck"


class Arrow(BaseModel):
    move: str
    target: str | None = Field(description="The pile that its card goes to.")


class Moment(BaseModel):
    """A position that mattered: before a mistake, or the last that is known to be winnable."""

    version: int = Field(description="Of the position, which a restart can begin from.")
    decisive: bool = Field(description="Whether the review's `summary` is about it.")
    is_mistake: bool
    headline: MessageText
    explanation: MessageText
    cards: list[str] = Field(description="Those that the explanation names.")
    played: Arrow | None = Field(description="The move made there, if it was at fault.")
    better: Arrow
    continuation: Continuation | None = Field(description="A win that starts with `better`.")
    theme: str | None = None
    practice: Practice | None = Field(default=None, description="The theme's lesson or puzzles.")
    fall: float | None = Field(
        default=None,
        description="How far `chances` fall with a mistake. Null unless that is about its `drop`: "
        "they also show the luck of a card that it turned up.",
    )


class Note(BaseModel):
    version: int
    text: MessageText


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
    undecided: int = Field(
        description="How many versions are `unknown`. If any, it can be asked again."
    )
    continuation: Continuation | None = Field(description="That of the decisive moment.")
    chances: list[float | None] = Field(
        description="For each version, how often fair play wins on what was seen, from 0 to 1. "
        "Null for positions undone for good, and for undecided ones with nothing hidden.",
    )
    mistakes: list[Mistake] = Field(description="The worst first.")
    notes: list[Note] = Field(description="An explanation of each mistake.")
    moments: list[Moment] = Field(description="The decisive one, then the other mistakes.")
    hinted_moves: int = Field(description="Of those that were kept. None is judged.")
    cause: Cause | None = Field(description="Null for a win, or when undecided.")
    summary: MessageText = Field(description="The outcome and its cause, as a headline.")
    explanation: MessageText = Field(description="A sentence or two about the cards.")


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
