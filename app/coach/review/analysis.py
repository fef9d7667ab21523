"""What is stored of a review: the facts, in versions of the game."""

from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, Field, model_validator

from app.coach.lines import Line
from app.solver.outcome import Verdict

if TYPE_CHECKING:
    from app.solver.review import Review

# Of an analysis with an older one, only the solver's part is kept, and the rest is done again.
FORMAT = 2


class Mistake(BaseModel):
    """A move that was clearly worse than another, on what could be known."""

    version: int = Field(description="The version that the move made.")
    better_move: str
    drop: float = Field(
        description="How much of the chance of winning it lost, from 0 to 1, on average over the "
        "unseen cards."
    )
    theme: str | None = Field(default=None, description="The id of its theme, if one fits.")


class StoredMistake(Mistake):
    # From the better move: to a win if one was found, else to the next new card.
    line: list[str] = []


class Analysis(BaseModel):
    format: int = 1
    deal: Verdict
    # For each version; None for positions that were undone for good.
    verdicts: list[Verdict | None]
    losing_move: int | None
    # Wins: from the deal, and from the last position that is known to be winnable.
    deal_line: list[str]
    last_win: list[str]
    chances: list[float | None] = []
    mistakes: list[StoredMistake] = []
    hinted_moves: int = 0

    @model_validator(mode="before")
    @classmethod
    def _from_first_format(cls, stored: dict[str, Any]) -> dict[str, Any]:
        if "last_win" in stored:
            return stored
        frames = (stored.get("continuation") or {}).get("frames", [])
        shown = [word.rstrip("*") for frame in frames for word in frame["move"].split()]
        line, is_lost = stored["winning_line"], stored["losing_move"] is not None
        return stored | {
            "deal_line": [] if is_lost else line,
            "last_win": line if is_lost else shown,
        }

    @property
    def undecided(self) -> int:
        return self.verdicts.count(Verdict.UNKNOWN)

    def last_winnable(self, line: Line) -> int:
        """The place in the line from which `last_win` starts."""
        verdicts = [self.verdicts[station.version] for station in line.stations]
        return verdicts.count(Verdict.WINNABLE) - 1


class _Themed(BaseModel):
    theme: str | None = None


class _Themes(BaseModel):
    """Passes over the verdicts, chances and lines, which are nearly all of an analysis."""

    format: int = 1
    mistakes: list[_Themed] = []


def stored_themes(result: str) -> list[str | None]:
    """Of the mistakes in a row of `reviews`. One that is due to be judged again has none."""
    stored = _Themes.model_validate_json(result)
    return [mistake.theme for mistake in stored.mistakes] if stored.format == FORMAT else []


def solved(line: Line, review: "Review") -> Analysis:
    """The solver's part."""
    last, verdicts = review.last_winnable, review.verdicts
    is_lost = last is not None and verdicts[last + 1 : last + 2] == (Verdict.UNWINNABLE,)
    from_deal = [] if last is None else [*line.stations[0].entry.automatic, *review.deal_line]
    return Analysis(
        deal=verdicts[0],
        verdicts=[None if place is None else verdicts[place] for place in line.station_of_version],
        losing_move=line.stations[last + 1].version if is_lost and last is not None else None,
        deal_line=list(map(str, from_deal)),
        last_win=list(map(str, review.winning_line)),
    )
