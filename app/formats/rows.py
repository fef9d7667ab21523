"""Which column each card of a row stands in, by where it is written."""

from itertools import pairwise

from app.formats.board import Board, Spots, filled

# Less room than this between two cards cannot hold another.
_ROOM = 3


def places_of(line: Spots, ruler: list[int], width: int) -> list[int] | None:
    """The column of each card in a row, where its gaps or the ruler tell."""
    for spots in (filled(line), line):
        if len(spots) == width:
            return [index for index, spot in enumerate(spots) if spot.card]
    if len(ruler) != width:
        return None
    spots = filled(line)
    places = [
        i for spot in spots for i, offset in enumerate(ruler) if abs(offset - spot.offset) < 2
    ]
    if not len(set(places)) == len(places) == len(spots):
        return None
    # Tens push a row to the right: cards with no room between them are neighbours.
    pairs = zip(pairwise(spots), pairwise(places), strict=True)
    return (
        None if any(b.offset - a.end < _ROOM and j - i > 1 for (a, b), (i, j) in pairs) else places
    )


def has_wide_gaps(board: Board) -> bool:
    """Whether some cards are further apart than the others, by room for a card."""
    gaps = [b.offset - a.end for line in board.lines for a, b in pairwise(line)]
    return bool(gaps) and max(gaps) - min(gaps) >= _ROOM


def implied_ruler(board: Board, width: int) -> list[int] | None:
    """Where the columns stand, if each card is under another in a way that only rows explain."""
    steps = sorted({b.offset - a.offset for line in board.lines for a, b in pairwise(line)})
    # A ten may be one wider than other cards.
    for pitch in steps[:2]:
        ruler = _filled_in([spot.offset for spot in board.lines[0]], pitch, width)
        rows = [places_of(line, ruler, width) or [] for line in board.lines]
        if not all(below and set(below) <= set(above) for above, below in pairwise(rows)):
            continue
        has_holes = any(row and row[-1] >= len(row) for row in rows)
        # Rows that were closed up look just like rows with no holes.
        is_spaced = steps[0] > _ROOM or all(len(line) == width for line in board.lines)
        if has_holes or (is_spaced and len(board.lines[0]) == width != len(rows)):
            return ruler
    return None


def _filled_in(top: list[int], pitch: int, width: int) -> list[int]:
    """An empty column leaves a gap in the first row."""
    ruler = [x for a, b in pairwise(top) for x in range(a, max(a + 1, b - 1), pitch)] + top[-1:]
    while ruler and len(ruler) < width:
        ruler = [ruler[0] - pitch, *ruler] if ruler[0] >= pitch else [*ruler, ruler[-1] + pitch]
    return ruler
