"""What a move brings about: cards that follow it by themselves, and cards that turn up."""

from collections.abc import Iterable, Mapping

from app.rules.building import IN_SUIT
from app.rules.cards import ACE, KING
from app.rules.moves import Play, Shift, Transfer, Turn
from app.rules.piles import STOCK, Role
from app.rules.position import NO_BASE, Pile, Position
from app.rules.sources import Runs
from app.rules.table import Goal, Table

_SUIT_RUNS = Runs(IN_SUIT)


def shifted(piles: Mapping[str, Pile], shifts: Iterable[Shift], turn_up: bool) -> dict[str, Pile]:
    """The piles after these shifts. With `turn_up`, a card that they uncover is face up."""
    piles = dict(piles)
    for source, target, count, turned in shifts:
        cards = piles[source].cards[-count:]
        cards = cards[::-1] if turned else cards
        left = piles[source].without_top(count)
        piles[source] = left.top_turned_up() if left.down and turn_up and source != STOCK else left
        if target == STOCK:
            piles[target] = Pile.face_down(cards)
        else:
            piles[target] = Pile(piles[target].cards + cards, piles[target].down)
    return piles


def follow_up(table: Table, play: Play, position: Position) -> Position:
    """All that the declaration adds to a play whose own cards have shifted."""
    if isinstance(play.move, Transfer):
        position = _note_transfer(table, play.move, play.shifts[0], position)
    elif play.move is Turn.REDEAL and table.stock.gathers_tableau:
        dealt = position.with_piles(table.stock.dealt_again(position))
        position = dealt._replace(shuffles=position.shuffles[1:])
    if further := _further_shifts(table, play, position):
        position = position._replace(piles=shifted(position.piles, further, turn_up=True))
    if STOCK in table.sources:
        position = position.with_piles({STOCK: position.piles[STOCK].top_turned_up()})
    if table.overlaps:
        freed = {
            name: position.piles[name].top_turned_up()
            for name in table.overlaps.covers
            if position.piles[name].down and not table.overlaps.is_covered(position, name)
        }
        position = position.with_piles(freed) if freed else position
    return position


def foreseen_shifts(table: Table, position: Position, play: Play) -> tuple[Shift, ...]:
    """A play's shifts, and those that the cards in sight say will follow."""
    has_further = table.goal is Goal.RUNS_REMOVED or table.tableau.refilled_from
    # What follows a draw depends on the cards that it shows.
    if not has_further or not isinstance(play.move, Transfer):
        return play.shifts
    after = Position(shifted(position.piles, play.shifts, turn_up=False), *position[1:])
    return (*play.shifts, *_further_shifts(table, play, after))


def _note_transfer(table: Table, move: Transfer, shift: Shift, position: Position) -> Position:
    if position.base == NO_BASE:
        return position._replace(base=move.card.rank)
    if table.roles[shift.source] is Role.FOUNDATION:
        return position._replace(taken_down=position.taken_down | {move.card})
    if move.card in position.taken_down and table.roles[shift.target] is Role.FOUNDATION:
        return position._replace(taken_down=position.taken_down - {move.card})
    return position


def _further_shifts(table: Table, play: Play, position: Position) -> list[Shift]:
    shifts: list[Shift] = []
    if table.goal is Goal.RUNS_REMOVED:
        touched = {name for shift in play.shifts for name in shift[:2]}
        done = [n for n in table.tableau.names if n in touched and _ends_in_suit(position, n)]
        free = (name for name in table.names(Role.FOUNDATION) if not position.piles[name].cards)
        shifts += [Shift(column, next(free), KING) for column in done]
    if table.tableau.refilled_from and play.shifts:
        source, spare = play.shifts[0].source, table.names(table.tableau.refilled_from)[0]
        if source in table.tableau.names and position.top(spare) and not position.top(source):
            shifts.append(Shift(spare, source))
    return shifts


def _ends_in_suit(position: Position, name: str) -> bool:
    cards = position.piles[name].cards
    return len(cards) >= KING and cards[-1].rank == ACE and _SUIT_RUNS.reach(position, name) == KING
