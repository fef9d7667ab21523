"""Showing the way: hints that follow a proved win, and so know every card."""

import asyncio
from collections.abc import Awaitable, Callable

from sqlalchemy import Connection

from app.askers import Asker, ChargedRead
from app.coach import jobs
from app.coach.hints import HintGiven, last_plan, store_hint
from app.coach.plans import hint_along
from app.coach.verdicts import game_open_to_solver
from app.db.database import Database
from app.errors import Conflict
from app.messages import _
from app.play.state import StoredGame
from app.rules.autoplay import Autoplay
from app.teaching.hints import Hint
from app.workers.pool import SolverPool

_SECONDS = 4


async def show_way(
    database: Database,
    pool: SolverPool,
    game_id: str,
    asker: Asker,
    read: ChargedRead,
    pay_for_search: Callable[[], Awaitable[object]],
) -> HintGiven:
    """The solver is asked once, and again only if the player leaves its line."""
    game, hint = await read(_question, game_id, asker.player)
    if hint is None:
        await pay_for_search()
        asked = (game.rules, game.history().position, Autoplay(game.autoplay), _SECONDS)
        hint = await pool.run(jobs.find_way, *asked, limit=5 * _SECONDS, asker=asker)
    # Or an asker who hangs up just now could leave the change unannounced.
    given = await asyncio.shield(database.write(store_hint, game, hint))
    return given.model_copy(update={"knows_cards": True})


def _question(
    connection: Connection, game_id: str, player_id: int | None
) -> tuple[StoredGame, Hint | None]:
    game = game_open_to_solver(connection, game_id, player_id)
    if game.ranked:
        raise Conflict("ranked", _("This game is ranked. First ask whether it can still be won."))
    position, plan = game.history().position, last_plan(connection, game)
    return game, hint_along(game.rules, position, plan, Autoplay(game.autoplay))
