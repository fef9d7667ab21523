"""How far a position has come towards its table's goal."""

from itertools import pairwise

from app.rules.building import IN_SUIT
from app.rules.cards import ACE, KING
from app.rules.piles import Role
from app.rules.position import Pile, Position
from app.rules.table import Goal, Packets, Rows, Table


def is_reached(table: Table, position: Position) -> bool:
    if table.goal is Goal.TABLEAU_CLEARED:
        return position.size(*table.tableau.names) == 0
    if table.goal is Goal.SUITS_IN_PLACE:
        # Most positions fail the first test, which is much the quicker.
        whole = all(len(position.piles[name].cards) in (0, 13) for name in table.tableau.names)
        return whole and cards_done(table, position) == table.size
    return position.size(*table.names(Role.FOUNDATION)) == table.size


def cards_done(table: Table, position: Position) -> int:
    """The cards that are where the goal wants them, or on their way there in a run."""
    columns = table.tableau.names
    if table.goal is Goal.TABLEAU_CLEARED:
        return cards_to_do(table) - position.size(*columns)
    done = position.size(*table.names(Role.FOUNDATION))
    if table.goal in (Goal.RUNS_REMOVED, Goal.SUITS_IN_PLACE):
        done += sum(_links(position.piles[name]) for name in columns)
    if table.goal is Goal.SUITS_IN_PLACE:
        piles = map(position.piles.__getitem__, columns)
        done += sum(cards[0].rank == KING for cards, down in piles if cards and not down)
    return done


def cards_to_do(table: Table) -> int:
    if table.goal is not Goal.TABLEAU_CLEARED:
        return table.size
    steps = (step for step in table.deal if isinstance(step, Rows | Packets))
    shares = (step.cards for step in steps if step.role is Role.TABLEAU)
    return sum(n * table.tableau.count if isinstance(n, int) else sum(n) for n in shares)


def _links(pile: Pile) -> int:
    """Cards that lie face up on the next higher card of their suit."""
    face_up = pile.cards[pile.down.bit_length() :]
    return sum(card.face in IN_SUIT.guests(under, ACE) for under, card in pairwise(face_up))
