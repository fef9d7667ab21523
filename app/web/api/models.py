"""Shapes that several routes share."""

from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from app.levels import Level
from app.play.outcome import Outcome
from app.play.state import Ending
from app.play.summary import ContestBrief
from app.players.names import clean_name
from app.rules.autoplay import Autoplay
from app.rules.game import Game as Rules
from app.rules.games import game_for
from app.rules.history import Status
from app.rules.layout import Mark
from app.rules.moves import Shift
from app.web.translating import TranslatedRoute


def _digits_as_text(value: object) -> object:
    return str(value) if type(value) is int and abs(value) < 10**30 else value


Text = Annotated[str, StringConstraints(max_length=1000)]
TextOrNumber = Annotated[Text, BeforeValidator(_digits_as_text, json_schema_input_type=Text | int)]
Version = Annotated[int, Field(ge=0, le=2**31 - 1, strict=True)]
PageNumber = Annotated[int, Query(ge=1, le=100_000)]


class Body(BaseModel):
    """A misspelt field is refused rather than silently ignored."""

    model_config = ConfigDict(extra="forbid")


class Named(Body):
    nickname: Text | None = Field(
        default=None, description="Shown there in place of the caller's name, and on no board."
    )

    @property
    def clean_nickname(self) -> str | None:
        """Empty if it was given blank."""
        return self.nickname and self.nickname.strip() and clean_name(self.nickname)


class Variant(Body):
    game: Text = Field(examples=["klondike"])
    options: dict[Text, TextOrNumber] | None = Field(default=None, examples=[{"draw": "3"}])

    @property
    def rules(self) -> Rules:
        return game_for(self.game, self.options)


class Effect(BaseModel):
    shifts: list[Shift] = Field(description="[from, to, number of cards, order reversed]")
    obvious: bool = Field(default=False, description="What one tap on the card should do.")
    piles: dict[str, list[str]] | None = Field(
        default=None, description="The result of a move that rearranges the table."
    )


class RunningClock(BaseModel):
    """`seconds` was right at `since`, and runs on up to `until`. Both in ms since 1970."""

    since: int
    until: int


class Game(BaseModel):
    id: str
    game: str
    options: dict[str, str]
    seed: str | None = Field(description="Null while it is secret.")
    ranked: bool
    version: int = Field(description="0 when dealt; up by one with each accepted request.")
    status: Status
    ending: Ending | None = Field(default=None, description="Why it ended.")
    outcome: Outcome = Field(description="As every page tells it. A race can be won on points.")
    stuck: bool = Field(description="No line of play can show an unseen card or win.")
    can_finish: bool
    score: int
    owed: int = Field(default=0, description="Points to make up before a score of 0 rises again.")
    passes_left: int | None = Field(
        default=None, description="Through the stock, after this one. Null if they have no limit."
    )
    moves: int = Field(description="Automatic and redone moves too. An undo takes none off.")
    seconds: float = Field(description="Time played, up to the last move.")
    undos: int
    hints: int
    piles: dict[str, list[str]] = Field(description="Bottom card first; ## is face down.")
    legal: list[str]
    effects: dict[str, Effect] = Field(description="What each legal move does.")
    marks: dict[str, Mark] = Field(description="Notes on piles: [text, state].")
    slots: dict[str, str] = Field(description="Piles that are drawn in another pile's slot.")
    dimmed: dict[str, int] = Field(
        default={},
        description="In games that show it: how many of a pile's cards, from the bottom, "
        "cannot move with its top one.",
    )
    can_undo: bool
    can_redo: bool
    can_hint: bool
    last_move: str | None
    clock: RunningClock | None
    autoplay: Autoplay
    shared: bool
    winnable: bool = Field(description="Dealt from the deals that are proved winnable.")
    level: Level | None = Field(default=None, description="Null for a deal that was not graded.")
    contest: ContestBrief | None = None
    day: str | None = Field(description="For a daily deal, its day.")
    past_day: str | None = Field(default=None, description="For a daily deal played after its day.")
    retry: bool = Field(default=False, description="A daily deal again, after a lost first try.")
    board_closes_at: int | None = Field(
        default=None, description="A ranked daily deal must end before this, in ms since 1970."
    )
    streak_closes_at: int | None = Field(
        default=None, description="A win before this still counts for the daily streak."
    )
    daily_note: str | None = Field(
        default=None, description="Why a finished daily deal is not on its board."
    )
    race_id: str | None
    challenge_id: str | None


class Error(BaseModel):
    code: str
    message: str = Field(description="Written for the player.")


class Refused(BaseModel):
    error: Error
    game: Game | None = Field(default=None, description="The present game, if `version` is stale.")


Responses = dict[int | str, dict[str, Any]]
EVENT_STREAM: Responses = {200: {"content": {"text/event-stream": {"schema": {"type": "string"}}}}}


def api_router(tag: str, prefix: str = "/api") -> APIRouter:
    refusals: Responses = {
        "4XX": {"model": Refused, "description": "Refused"},
        503: {"model": Refused, "description": "Try again after `Retry-After` seconds"},
    }
    return APIRouter(prefix=prefix, tags=[tag], responses=refusals, route_class=TranslatedRoute)
