"""Whether a game can still be won. That looks at hidden cards, so it stops being ranked."""

import asyncio

from pydantic import BaseModel, Field
from sqlalchemy import Connection

from app import clock
from app.askers import Asker, ChargedRead
from app.coach import jobs
from app.coach.lines import Line, game_open_to_help, line_of, same_game_locked
from app.db.database import Database
from app.errors import Forbidden
from app.messages import _
from app.play import lifecycle
from app.play.state import StoredGame
from app.play.stored import save
from app.solver.outcome import Verdict
from app.workers.pool import SolverPool

_SECONDS = 4


class Prospects(BaseModel):
    verdict: Verdict
    last_winnable_version: int | None
    undos_back: int | None = Field(description="How many undos lead to that position.")
    deal_unwinnable: bool = Field(
        default=False, description="Given only if the deal is proved lost from its start."
    )


async def judge(
    database: Database, pool: SolverPool, game_id: str, asker: Asker, read: ChargedRead
) -> Prospects:
    game, line = await read(_question, game_id, asker.player)
    positions = [station.position for station in line.stations]
    review = await pool.run(
        jobs.judge_line, game.rules, positions, _SECONDS, limit=5 * _SECONDS, asker=asker
    )
    # Or an asker who hangs up just now could leave the change unannounced.
    await asyncio.shield(database.write(_unrank, game))
    verdict, last = review.verdicts[-1], review.last_winnable
    if last is None:
        never = review.verdicts[0] is Verdict.UNWINNABLE
        return Prospects(
            verdict=verdict, last_winnable_version=None, undos_back=None, deal_unwinnable=never
        )
    version = game.version if last == game.depth else line.stations[last].version
    return Prospects(verdict=verdict, last_winnable_version=version, undos_back=game.depth - last)


def game_open_to_solver(connection: Connection, game_id: str, player_id: int | None) -> StoredGame:
    game = game_open_to_help(connection, game_id, player_id)
    if game.contest and game.contest.is_secret:
        raise Forbidden(
            "no_help", _("This looks at hidden cards, and others are still playing them.")
        )
    return game


def _question(
    connection: Connection, game_id: str, player_id: int | None
) -> tuple[StoredGame, Line]:
    game = game_open_to_solver(connection, game_id, player_id)
    return game, line_of(connection, game)


def _unrank(connection: Connection, asked: StoredGame) -> None:
    game = same_game_locked(connection, asked)
    lifecycle.start(connection, game, clock.now())
    game.ranked = False
    save(connection, [game], "ranked")
