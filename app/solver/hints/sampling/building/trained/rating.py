"""Rating the plays of a position by the merits of their traits."""

from app.solver.engine.board import Board
from app.solver.engine.tables import Tables
from app.solver.hints.sampling.building.guide import Guide, turns_of
from app.solver.hints.sampling.building.stock import hand_size
from app.solver.hints.sampling.building.trained.plays import list_plays, parts_of
from app.solver.hints.sampling.building.trained.traits import needs_of, traits_of
from app.solver.hints.sampling.building.trained.view import view_of
from app.solver.hints.sampling.steps import AS_GOOD_AS_WON, ROLLOUT, merit_of, rated, unrated
from app.solver.jit import Words, subroutine

# So much merit is worth one step to the search.
_MERIT_OF_A_STEP = 4
# Where redeals cost points, a card that comes sooner is worth up to so much more.
_MERIT_OF_A_PASS = 64


@subroutine
def rate(tables: Tables, guide: Guide, board: Board, steps: Words, mode: int) -> int:
    """List the plays, where the stock's order is known. The best has merit 0, and others less."""
    view = view_of(tables, board)
    # With one card to a draw, every card comes within reach. With more, a stock can still block.
    if mode == ROLLOUT and not view.face_down and tables.draws == 1:
        return AS_GOOD_AS_WON
    listed = list_plays(tables, board, view, steps)
    if listed < 2:
        steps[0] = unrated(steps[0])
        return listed
    saves_turns = guide.thrifty and mode != ROLLOUT
    turn_cost = _MERIT_OF_A_PASS // (hand_size(tables, board) + 1) if saves_turns else 0
    needs, best = needs_of(view), -1 << 30
    for index in range(listed):
        kind, merit = parts_of(steps[index])[0], -turn_cost * turns_of(steps[index])
        for trait, value in enumerate(traits_of(tables, board, view, needs, steps[index])):
            merit += guide.merits[kind, trait, value]
        steps[index], best = rated(merit, unrated(steps[index])), max(best, merit)
    for index in range(listed):
        merit = (merit_of(steps[index]) - best) // _MERIT_OF_A_STEP
        steps[index] = rated(merit, unrated(steps[index]))
    return listed
