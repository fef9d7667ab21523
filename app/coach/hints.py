"""Hints for stored games. Each is stored, and counted on its game."""

import asyncio
from functools import reduce

from pydantic import BaseModel, Field
from sqlalchemy import Connection, insert, select

from app import clock
from app.askers import Asker
from app.coach import jobs
from app.coach.lines import game_open_to_help, same_game_locked
from app.coach.plans import win_from
from app.db.database import Database
from app.db.tables import hints
from app.message_field import MessageText
from app.play import lifecycle
from app.play.hint_limit import check_room_for_hints
from app.play.log import steps_of
from app.play.state import StoredGame
from app.play.stored import save
from app.rules.autoplay import Autoplay
from app.rules.moves import Move, parse_move
from app.rules.position import Position
from app.teaching.hints import Hint
from app.workers.pool import SolverPool

_REMEMBERED_STEPS = 200
_LIMIT_SECONDS = 20


class HintGiven(BaseModel):
    move: str | None
    reason: MessageText
    why: MessageText = Field(description="More about the move. It may be empty.")
    cards: list[str] = Field(description="Those that `reason` and `why` name.")
    knows_cards: bool = Field(default=False, description="Whether it may rest on unseen cards.")


async def give_hint(database: Database, pool: SolverPool, game_id: str, asker: Asker) -> HintGiven:
    game, line, plan = await database.read(_question, game_id, asker.player)
    hint = await pool.run(jobs.find_hint, game.rules, line, plan, limit=_LIMIT_SECONDS, asker=asker)
    # Or an asker who hangs up just now could leave the change unannounced.
    return await asyncio.shield(database.write(store_hint, game, hint))


def last_plan(connection: Connection, game: StoredGame) -> list[Move]:
    """What is left of the last hint's line. Keeping to it stops hints from going in circles."""
    check_room_for_hints(game, 1)
    last = connection.execute(
        select(hints).filter_by(game_number=game.number, ordinal=game.hints)
    ).first()
    plan: list[str] = []
    if last and last.move and last.version == game.version:
        plan = [last.move, *last.plan.split()]
    elif last and last.version == game.version - 1 and last.move == game.last_request:
        plan = last.plan.split()
    return list(map(parse_move, plan))


def store_hint(connection: Connection, asked: StoredGame, hint: Hint) -> HintGiven:
    game, now = same_game_locked(connection, asked), clock.now()
    lifecycle.start(connection, game, now)
    game.hints += 1
    save(connection, [game], "hints")
    given = HintGiven(**hint.shown())
    place = {"game_number": game.number, "ordinal": game.hints, "version": game.version, "at": now}
    said = {"move": given.move, "reason": given.reason, "plan": " ".join(map(str, hint.plan))}
    connection.execute(insert(hints), place | said)
    return given


def _question(
    connection: Connection, game_id: str, player_id: int | None
) -> tuple[StoredGame, list[Position], list[Move]]:
    game = game_open_to_help(connection, game_id, player_id)
    plan = last_plan(connection, game)
    steps = steps_of(connection, game, game.depth - _REMEMBERED_STEPS + 1, game.depth)
    line = [step.position for step in steps.values()]
    # A win past unseen cards is left from showing the way, and a hint must not know them.
    win = win_from(game.rules, line[-1], plan, Autoplay(game.autoplay))
    knows_cards = reduce(game.rules.play, win, line[-1]).unseen_count() < line[-1].unseen_count()
    return game, line, [] if knows_cards else plan
