"""The test of the theme about places in rows."""

from itertools import pairwise

from app.messages import Message, _
from app.rules.cards import KING
from app.rules.position import Position
from app.teaching.steps import Step
from app.teaching.themes.case import Case
from app.teaching.words import move_words


def dead_place(case: Case) -> Message | None:
    played = case.played
    if any(step.move == played.move for step in case.better) or _makes_dead_place(
        case, case.better[0]
    ):
        return None
    if _makes_dead_place(case, played):
        return _(
            "Playing {move} makes a dead place: nothing follows a King.",
            move=move_words(case.game, case.position, played.move),
        )
    return None


def _makes_dead_place(case: Case, step: Step) -> bool:
    return bool(step.cards) and _dead_places(case, step.after) > _dead_places(case, step.before)


def _dead_places(case: Case, position: Position) -> int:
    """Those just behind a King. One at the end of a row is where it belongs."""
    neighbours = (pair for row in case.game.table.rows for pair in pairwise(row[:-1]))
    tops = ((position.top(left), position.top(name)) for left, name in neighbours)
    return sum(bool(left and left.rank == KING and not card) for left, card in tops)
