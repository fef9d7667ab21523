"""A game in brief, as every list and the export show it."""

from datetime import datetime

from pydantic import BaseModel, Field

from app import clock
from app.levels import Level
from app.message_field import MessageText
from app.play.kinds import Kind, contest_fields
from app.play.outcome import Outcome, outcome_of
from app.play.presenting import seconds
from app.play.state import Ending, StoredGame
from app.rules.history import Status
from app.rules.options import parse_options


class ContestBrief(BaseModel):
    kind: Kind
    name: MessageText = Field(description="As the pages call it.")
    path: str = Field(description="Of its page.")
    closes_at: int | None = Field(description="A result counts until then, in ms since 1970.")
    live: bool = Field(description="All play at once, on one clock.")
    one_try: bool = Field(description="Giving up before the first move spends the try.")


class Summary(BaseModel):
    id: str
    game: str
    options: dict[str, str]
    seed: str | None
    status: Status
    ranked: bool
    winnable: bool
    shared: bool
    version: int
    score: int
    moves: int
    seconds: float
    undos: int
    hints: int
    contest: ContestBrief | None = None
    day: str | None
    race_id: str | None
    challenge_id: str | None
    created_at: datetime
    played_at: datetime = Field(description="The last move, or the deal.")
    ending: Ending | None = None
    outcome: Outcome
    untouched: bool = Field(default=False, description="Dealt, with no move or hint.")
    past_day: str | None = None
    retry: bool = False
    level: Level | None = None
    branch_of: str | None = Field(default=None, description="The game that it split off from.")


def summary_of(game: StoredGame) -> Summary:
    stored_options = parse_options(game.options.split())
    worked_out = {
        "options": game.rules.options if game.has_known_rules else stored_options,
        "seed": game.seed if game.seed_is_public else None,
        "outcome": outcome_of(game),
        "seconds": seconds(game.millis),
        "created_at": clock.moment(game.created_at),
        "played_at": clock.moment(game.played_at),
        **contest_fields(game),
    }
    copied = {name: getattr(game, name) for name in Summary.model_fields.keys() - worked_out.keys()}
    return Summary.model_validate(copied | worked_out)
