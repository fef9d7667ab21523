"""Reading the games of an export. The first release wrote no `times` and no `hints_given`."""

import re
from itertools import pairwise
from typing import Annotated

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from app import clock
from app.messages import _, ngettext, sentences
from app.play.state import LONGEST_PAUSE
from app.rules.errors import BadRecord, quoted
from app.rules.history import MAX_VERSION
from app.rules.record import Record, blame, read_record

MOST_IMPORTED_AT_ONCE = 100
# An export's `seconds` are in tenths.
_ROUNDING = 100


class Hint(BaseModel):
    version: Annotated[int, Field(ge=0)] = 0
    move: Annotated[str, Field(pattern=r"^[!-~]{1,40}$")] | None = None


class ExportedGame(BaseModel):
    """All of it that is read back."""

    record: str | None
    created_at: AwareDatetime | None = None
    played_at: AwareDatetime | None = None
    seconds: Annotated[float, Field(ge=0, lt=1e9)] = 0
    times: list[int] = []
    hints: Annotated[int, Field(ge=0, le=MAX_VERSION)] = 0
    hints_given: list[Hint] = []

    @property
    def dealt_at(self) -> int | None:
        return round(self.created_at.timestamp() * clock.SECOND) if self.created_at else None

    def log_times(self, count: int) -> list[int] | None:
        """One for each version, that add up to the game's time. None without credible dates."""
        if self.dealt_at is None or self.played_at is None:
            return None
        times, millis = [self.dealt_at + after for after in self.times], self.seconds * clock.SECOND
        played = sum(min(max(b - a, 0), LONGEST_PAUSE) for a, b in pairwise(times[1:]))
        # A race's clock runs by another rule, so its moves are spread out too.
        if len(times) != count or abs(played - millis) > _ROUNDING:
            last, gap = self.played_at.timestamp() * clock.SECOND, millis / max(count - 2, 1)
            times = [round(last - gap * left) for left in reversed(range(count))]
        times[0] = self.dealt_at
        return times if 0 <= min(times) <= max(times) <= clock.now() + clock.DAY else None

    def hints_within(self, last_version: int) -> list[Hint]:
        """Those that are only counted get a move each, from the deal on."""
        given = self.hints_given[: self.hints]
        given += [Hint(version=version) for version in range(len(given), self.hints)]
        # The next hint would build on the move of one that was given at the last position.
        return [h if h.version < last_version else Hint(version=last_version) for h in given]


class _Export(BaseModel):
    games: list[ExportedGame]


def is_export(text: str) -> bool:
    """Any JSON is taken for one, but for a deal of Solvitaire's."""
    is_json = re.match(r'\s*\{\s*"', text) or re.search(r'"games"\s*:\s*\[', text)
    return bool(is_json) and not re.search(r'(?i)"tableau[ _]piles"\s*:', text)


def read_export(text: str) -> list[tuple[Record, ExportedGame]]:
    """Every game that has its record, played through. Raises BadRecord."""
    # A title or a code fence is passed over. Its lines stay, for the numbers in a refusal.
    before, brace, rest = text.partition("{")
    bare = "\n" * before.count("\n") + brace + rest.rstrip().removesuffix("```")
    try:
        games = _Export.model_validate_json(bare).games
    except ValidationError as error:
        raise BadRecord(_cause_of(error)) from None
    recorded = [(n, game.record, game) for n, game in enumerate(games, start=1) if game.record]
    if not recorded:
        raise BadRecord(
            _("This export has no game to import. A deal that is secret has no record.")
        )
    if len(recorded) > MOST_IMPORTED_AT_ONCE:
        raise BadRecord(
            ngettext(
                "At most {count} game is imported at once. "
                "Import on the History page takes an export of any length.",
                "At most {count} games are imported at once. "
                "Import on the History page takes an export of any length.",
                MOST_IMPORTED_AT_ONCE,
            )
        )
    found = []
    for number, record, game in recorded:
        with blame(_("Game {number} of the export", number=number)):
            found.append((read_record(record), game))
    return found


def _cause_of(error: ValidationError) -> str:
    problem = error.errors()[0]
    match problem["loc"]:
        case ("games", int(index), str(field), *_):
            return _(
                "Game {number} of the export: {field}: {problem}.",
                number=index + 1,
                field=quoted(field),
                problem=problem["msg"],
            )
    where = f"{problem['msg']}." if problem["type"] == "json_invalid" else None
    return sentences(_("This JSON is not an export of games, or not a whole one."), where)
