"""Hints for stored games. Each is stored, and counted on its game."""

import asyncio

from pydantic import BaseModel, Field
from sqlalchemy import Connection, insert, select

from app import clock
from app.askers import Asker
from app.coach import jobs
from app.coach.lines import game_open_to_help, same_game_locked
from app.db.database import Database
from app.db.tables import hints
from app.errors import Refusal
from app.play import lifecycle
from app.play.log import steps_of
from app.play.state import StoredGame
from app.play.stored import save
from app.rules.history import MAX_VERSION
from app.rules.moves import Move, parse_move
from app.rules.position import Position
from app.teaching.hints import Hint
from app.workers.pool import SolverPool

_REMEMBERED_STEPS = 200
_LIMIT_SECONDS = 20


class HintGiven(BaseModel):
    move: str | None
    reason: str
    why: str = Field(description="More about the move. It may be empty.")
    cards: list[str] = Field(description="Those that `reason` and `why` name.")


async def give_hint(database: Database, pool: SolverPool, game_id: str, asker: Asker) -> HintGiven:
    game, line, plan = await database.read(_question, game_id, asker.player)
    hint = await pool.run(jobs.find_hint, game.rules, line, plan, limit=_LIMIT_SECONDS, asker=asker)
    # Or an asker who hangs up just now could leave the change unannounced.
    return await asyncio.shield(database.write(_store, game, hint))


def _question(
    connection: Connection, game_id: str, player_id: int | None
) -> tuple[StoredGame, list[Position], list[Move]]:
    game = game_open_to_help(connection, game_id, player_id)
    if game.hints >= MAX_VERSION:
        raise Refusal("too_many_hints", f"A game gives at most {MAX_VERSION:,} hints.")
    steps = steps_of(connection, game, game.depth - _REMEMBERED_STEPS + 1, game.depth)
    last = connection.execute(
        select(hints).filter_by(game_number=game.number, ordinal=game.hints)
    ).first()
    # Keeping to one plan is what stops hints from going round in circles.
    plan: list[str] = []
    if last and last.move and last.version == game.version:
        plan = [last.move, *last.plan.split()]
    elif last and last.version == game.version - 1 and last.move == game.last_request:
        plan = last.plan.split()
    return game, [step.position for step in steps.values()], list(map(parse_move, plan))


def _store(connection: Connection, asked: StoredGame, hint: Hint) -> HintGiven:
    game, now = same_game_locked(connection, asked), clock.now()
    lifecycle.start(connection, game, now)
    game.hints += 1
    save(connection, [game], "hints")
    given = HintGiven(**hint.shown())
    place = {"game_number": game.number, "ordinal": game.hints, "version": game.version, "at": now}
    plan = " ".join(map(str, hint.plan))
    connection.execute(insert(hints), place | {"move": given.move, "reason": given.reason, "plan": plan})
    return given
