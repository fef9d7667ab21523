"""Sets of one pack's faces as masks, where columns are built down in alternating colours."""

from app.solver.jit import inner

ALL = (1 << 52) - 1
ACES, KINGS = 15, 15 << 48
_CLUBS = ALL // 15
# The suits of a rank come as black, red, red, black.
_BLACK, _RED = 0b1001, 0b0110


@inner
def twin_of(card: int) -> int:
    """The other card of its rank and colour."""
    return card ^ 3


@inner
def opposite_of(card: int) -> int:
    """One of the two cards of its rank in the other colour."""
    return card ^ 1


@inner
def suit_of(card: int) -> int:
    return _CLUBS << (card & 3)


@inner
def hosts_of(faces: int) -> int:
    """The cards that any of these can be built on."""
    return _opposites(faces) << 4 & ALL


@inner
def guests_of(faces: int) -> int:
    """The cards that can be built on any of these."""
    return _opposites(faces) >> 4


@inner
def _opposites(faces: int) -> int:
    return ((faces | faces >> 3) & _CLUBS) * _RED | ((faces >> 1 | faces >> 2) & _CLUBS) * _BLACK
