"""How far a position has come towards its table's goal."""

from itertools import pairwise

from app.rules.building import IN_SUIT
from app.rules.cards import ACE, KING
from app.rules.piles import DISCARD, STOCK, Role
from app.rules.position import Pile, Position
from app.rules.rows import ROW_LENGTH, in_order
from app.rules.table import Goal, Packets, Rows, Table
from app.rules.targets import Outranked


def is_reached(table: Table, position: Position) -> bool:
    # Every move asks this, so the commonest goals come first.
    if table.goal is Goal.FOUNDATIONS or table.goal is Goal.RUNS_REMOVED:
        return position.size(*table.names(Role.FOUNDATION)) == table.size
    if table.goal is Goal.TABLEAU_CLEARED:
        return not any(map(position.top, table.tableau.names))
    if table.goal is Goal.DISCARDED:
        return position.size(DISCARD) == cards_to_do(table)
    if table.rows:
        return all(in_order(position, row) == ROW_LENGTH - 1 for row in table.rows)
    if table.hands:
        return are_hands_dealt(table, position) and points(table, position) >= table.hands.pass_mark
    # Suits in place. Most positions fail the first test, which is much the quicker.
    whole = all(len(position.piles[name].cards) in (0, 13) for name in table.tableau.names)
    return whole and cards_done(table, position) == table.size


def are_hands_dealt(table: Table, position: Position) -> bool:
    """Whether this is a game of hands, and no card is left to place in them."""
    if not table.hands:
        return False
    return not position.size(STOCK) or cards_done(table, position) == cards_to_do(table)


def points(table: Table, position: Position) -> int:
    """What the full hands are worth."""
    assert table.hands
    return sum(table.hands.points(position.piles[name].cards) for name in table.tableau.names)


def cards_done(table: Table, position: Position) -> int:
    """The cards that are where the goal wants them, or on their way there in a run."""
    columns = table.tableau.names
    if table.goal is Goal.TABLEAU_CLEARED:
        return cards_to_do(table) - position.size(*columns)
    if table.goal is Goal.DISCARDED:
        return position.size(DISCARD)
    if table.rows:
        return sum(in_order(position, row) for row in table.rows)
    if table.hands:
        return position.size(*columns)
    done = position.size(*table.names(Role.FOUNDATION))
    if table.goal in (Goal.RUNS_REMOVED, Goal.SUITS_IN_PLACE):
        done += sum(_links(position.piles[name]) for name in columns)
    if table.goal is Goal.SUITS_IN_PLACE:
        piles = map(position.piles.__getitem__, columns)
        done += sum(cards[0].rank == KING for cards, down in piles if cards and not down)
    return done


def cards_to_do(table: Table) -> int:
    if table.rows:
        return len(table.rows) * (ROW_LENGTH - 1)
    if table.hands:
        return table.hands.size * table.tableau.count
    if table.goal is Goal.DISCARDED and isinstance(table.targets[DISCARD], Outranked):
        # All but the Aces.
        return table.size - table.size // KING
    if table.goal is not Goal.TABLEAU_CLEARED:
        return table.size
    steps = (step for step in table.deal if isinstance(step, Rows | Packets))
    return sum(step.total(table.tableau.count) for step in steps if step.role is Role.TABLEAU)


def _links(pile: Pile) -> int:
    """Cards that lie face up on the next higher card of their suit."""
    face_up = pile.cards[pile.down.bit_length() :]
    return sum(card.face in IN_SUIT.guests(under, ACE) for under, card in pairwise(face_up))
