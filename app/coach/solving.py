"""Whether a position that belongs to no stored game can be won."""

from typing import TYPE_CHECKING

from app.rules.game import Game
from app.rules.position import Position
from app.solver.outcome import Solution
from app.workers.jobs import Report

if TYPE_CHECKING:
    from app.askers import Asker
    from app.workers.pool import SolverPool

SECONDS = 4


async def answer(pool: "SolverPool", game: Game, position: Position, asker: "Asker") -> Solution:
    return await pool.run(solve_position, game, position, limit=5 * SECONDS, asker=asker)


def solve_position(game: Game, report: Report, position: Position) -> Solution:
    """Runs in a solver process."""
    from app.solver.search import solve

    return solve(game, position, SECONDS)
