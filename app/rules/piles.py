"""What a pile is for, and its name. Only here does a name's letter mean anything."""

from enum import StrEnum


class Role(StrEnum):
    TABLEAU = "tableau"
    CELL = "cell"
    RESERVE = "reserve"
    STOCK = "stock"
    WASTE = "waste"
    FOUNDATION = "foundation"
    DISCARD = "discard"


STOCK, WASTE, DISCARD = "s", "w", "x"
# How a move names whichever foundation takes its card.
ANY_FOUNDATION = "f"

_SINGLE = {Role.STOCK: STOCK, Role.WASTE: WASTE, Role.DISCARD: DISCARD}
_LETTERS = {Role.TABLEAU: "t", Role.CELL: "c", Role.RESERVE: "r", Role.FOUNDATION: "f"} | _SINGLE
_ROLES = {letter: role for role, letter in _LETTERS.items()}


def names_of(role: Role, count: int = 1) -> tuple[str, ...]:
    """
    >>> names_of(Role.TABLEAU, 3), names_of(Role.RESERVE), names_of(Role.STOCK)
    (('t1', 't2', 't3'), ('r1',), ('s',))
    """
    if role in _SINGLE:
        return (_SINGLE[role],)
    return tuple(f"{_LETTERS[role]}{number}" for number in range(1, count + 1))


def role_of(name: str) -> Role:
    return _ROLES[name[0]]
