"""Deals and solutions in other programs' formats: reading, solving and writing them."""

from typing import Any

from pydantic import BaseModel, Field
from sqlalchemy import Connection

from app.coach.review.findings import continuation_of
from app.coach.solving import answer
from app.errors import Refusal
from app.formats.deals import read_deal
from app.formats.records import read_position
from app.formats.standard import has_standard_notation, line_of_play, write_standard
from app.formats.text_board import write_board
from app.messages import _
from app.play.access import readable_game, require_public_seed
from app.play.log import log_of
from app.play.replay import Film, Frame
from app.players.preferences import Preferences
from app.rules.history import Entry
from app.rules.moves import Command
from app.rules.record import write_record
from app.rules.serialization import pack
from app.rules.view import shown_piles
from app.solver.outcome import Verdict
from app.web.api.models import Variant, api_router
from app.web.api.seeds import Seed
from app.web.caller import Asking, Caller
from app.web.limits import Rate
from app.web.pages.layouts import board_setup
from app.web.pages.pictures import stored_picture

router = api_router("deals")


class Question(Variant):
    seed: Seed


class Deal(BaseModel):
    seed: str
    piles: dict[str, list[str]] = Field(description="Bottom card first; ## is face down.")
    picture: str = Field(description="The table, as SVG for this site's pages.")


class Answer(BaseModel):
    game: str = Field(description="A record's own Game and Options lines hold.")
    options: dict[str, str]
    seed: str | None = Field(description="Null for a board in mid-play.")
    record: str | None = Field(description="Leads to the position, if moves were given.")
    verdict: Verdict
    moves: list[str] = Field(description="A win from the position, with every move.")
    standard: str | None = Field(description="The same in standard notation, where there is one.")
    frames: list[Frame] = Field(description="The position, then the win as the caller plays it.")
    table: dict[str, Any] = Field(description="How this site's pages draw the game.")


class Notation(BaseModel):
    board: str = Field(description="The deal, as fc-solve reads it.")
    moves: str = Field(description="In standard notation, without those that were undone.")


@router.post("/deals")
async def preview_deal(caller: Asking, body: Question) -> Deal:
    """The seed and the table that a number or a board stands for. Nothing is stored."""
    rules, preferences = body.rules, await _preferences(caller)
    seed = await caller.replay(lambda _: read_deal(rules, body.seed))
    start = rules.start(seed)
    picture = stored_picture(rules, pack(start), preferences, caller.language)
    return Deal(seed=seed, piles=shown_piles(start), picture=picture)


@router.post("/solve")
async def solve_deal(caller: Asking, body: Question) -> Answer:
    """Looks at hidden cards. Here `seed` may also be a board in mid-play, or a record."""
    asked = body.rules
    rules, position, record = await caller.replay(lambda _: read_position(asked, body.seed))
    asker = await caller.paying(Rate.SOLVER)
    found = await caller.while_connected(answer(caller.services.solvers, rules, position, asker))
    win = found.moves if found.verdict is Verdict.WINNABLE else ()
    autoplay = (await _preferences(caller)).autoplay

    def film(connection: Connection) -> list[Frame]:
        if win:
            return continuation_of(rules, 0, position, win, autoplay).frames
        still = Film(rules)
        still.add(position, "", 0)
        return still.frames

    log: list[Entry] = [e for e in record.log if e.action is not Command.RESIGN] if record else []
    has_standard = win and has_standard_notation(rules)
    return Answer(
        game=rules.id,
        options=rules.options,
        seed=record.seed if record else None,
        record=write_record(rules, record.seed, log) if record and line_of_play(log) else None,
        verdict=found.verdict,
        moves=list(map(str, win)),
        standard=write_standard(rules, position, win) if has_standard else None,
        frames=await caller.charged_read(film),
        table=board_setup(rules) | {"name": rules.name, "slots": rules.arrange(position)},
    )


@router.get("/games/{game_id}/notation")
async def read_notation(caller: Asking, game_id: str) -> Notation:
    """For games with cells. 409 while the seed is secret."""
    return await caller.replay(_notation_of, game_id, await caller.id())


def _notation_of(connection: Connection, game_id: str, viewer: int | None) -> Notation:
    game = readable_game(connection, game_id, viewer)
    rules = game.rules
    if not has_standard_notation(rules):
        raise Refusal(
            "no_notation",
            _("{game} has no standard notation. Download its record.", game=rules.name),
        )
    require_public_seed(game)
    start = rules.start(game.seed)
    moves = line_of_play([logged.entry for logged in log_of(connection, game)])
    return Notation(board=write_board(rules, start), moves=write_standard(rules, start, moves))


async def _preferences(caller: Caller) -> Preferences:
    player = await caller.player()
    return player.preferences if player else Preferences()
