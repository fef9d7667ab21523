"""Whether a board's lines are columns, rows, or just a deck."""

from dataclasses import replace
from itertools import accumulate, pairwise

from app.formats.board import (
    BadBoard,
    Board,
    Lines,
    Spots,
    column_heights,
    filled,
    row_lengths,
    sample_deal,
)
from app.formats.board_lines import unreadable
from app.formats.rows import has_wide_gaps, implied_ruler, places_of
from app.formats.undealing import too_long
from app.messages import _, ngettext, sentences
from app.rules.game import Game
from app.rules.piles import Role
from app.rules.position import Pile
from app.rules.seeds import is_wrapped

_SAY_WHICH = _("Start each column with a colon, or put the column numbers in a line above rows.")
_EITHER_WAY = sentences(_("In mid-play, such lines could be rows or columns."), _SAY_WHICH)


def check_legible(board: Board, game: Game | None = None) -> None:
    """Refuses a word that is no card, and says which column or row has it."""
    for number, line in enumerate(board.lines, start=1):
        if word := next((spot.garbled for spot in line if spot.garbled), ""):
            names = {
                Lines.COLUMNS: _("Column {number}", number=number),
                Lines.ROWS: _("Row {number}", number=number),
                None: "",
            }
            raise unreadable(word, names[_kind_of_lines(board, game)])


def _kind_of_lines(board: Board, game: Game | None) -> Lines | None:
    if board.lines_are or board.ruler[2:]:
        return board.lines_are or Lines.ROWS
    if game and game.table.overlaps:
        return Lines.ROWS
    heights, rows = (column_heights(game), row_lengths(game)) if game else ([], [])
    lengths = list(map(len, board.lines))
    if len(lengths) == len(heights) and (lengths != rows or rows == heights):
        return Lines.COLUMNS
    return Lines.ROWS if len(lengths) == len(rows) > 1 else None


def with_bare_stock(game: Game, board: Board) -> Board:
    """Below the rows of a pyramid, the stock and the waste's card need no labels."""
    sums, places = list(accumulate(board.lengths)), len(game.table.tableau.names)
    if not game.table.overlaps or Role.STOCK in board.others or places not in sums[1:-1]:
        return board
    count = sums.index(places) + 1
    if any(above >= below for above, below in pairwise(board.lengths[:count])):
        return board
    rest = [[spot.card for spot in filled(line)] for line in board.lines[count:]]
    others = dict(board.others)
    if sample_deal(game).size(*game.table.names(Role.WASTE)) and not others:
        alone = [index for index in (0, len(rest) - 1) if len(rest[index]) == 1]
        if not alone:
            raise BadBoard(_("Put the waste's card on a line of its own, above the stock."))
        others[Role.WASTE] = rest.pop(alone[0])
    others[Role.STOCK] = [card for line in rest for card in line][::-1]
    return replace(board, lines=board.lines[:count], others=others)


def is_deck(game: Game, board: Board) -> bool:
    """Whether the lines are only the game's cards in dealing order, broken to fit a page."""
    lengths, heights, rows = board.lengths, column_heights(game), row_lengths(game)
    if game.table.rows:
        # With the Aces still in them, rows of places are the deck.
        return sum(lengths) == len(game.table.pack) and not board.others
    if board.others or board.lines_are or board.has_marks or lengths in (heights, rows, []):
        return False
    if len(lengths) == 1:
        return True
    has_stock = bool(game.table.names(Role.STOCK))
    if len(lengths) == len(heights) and not has_stock:
        return False
    is_whole = sum(lengths) == len(game.table.pack)
    if is_whole and rows[1:] and heights in (lengths[: len(heights)], lengths[-len(heights) :]):
        raise BadBoard(
            _(
                "These lines could be {game}'s columns, or a deck in dealing order. "
                'Write a deck on one line, or name the other cards of a board, as in "Talon:" or '
                '"Freecells:".',
                game=game.name,
            )
        )
    return is_whole and (is_wrapped(lengths) or (has_stock and lengths[: len(rows)] == rows))


def could_be_columns(game: Game, board: Board) -> bool:
    """A pyramid with no indents and no labels looks like Klondike's columns and stock."""
    is_flush = len({line[0].offset for line in board.lines if line}) == 1
    return (
        is_flush
        and board.lengths[:3] == [1, 2, 3]
        and bool(game.table.overlaps)
        and not board.others
    )


def columns_of(game: Game, board: Board) -> list[Pile]:
    if game.table.rows:
        return _places(game, board)
    heights, rows, lengths = column_heights(game), row_lengths(game), board.lengths
    said = board.lines_are or (Lines.ROWS if len(board.ruler) == len(heights) else None)
    as_columns = [_pile(filled(line)) for line in board.lines]
    if board.lines_are is Lines.COLUMNS:
        if len(lengths) != len(heights):
            raise _wrong_count(game, ngettext("{count} column", "{count} columns", len(lengths)))
        return as_columns
    if len(rows) == 1 and sum(lengths) == len(heights):
        # Single cards read the same in a row, a column or a pyramid.
        return [_pile([spot]) for line in board.lines for spot in filled(line)]
    if lengths == heights == rows and not said:
        return _told_by_marks(game, as_columns, _from_rows(game, board))
    if lengths == heights != rows and board.lines_are is None:
        return as_columns
    if said or lengths == rows:
        return _from_rows(game, board)
    if ruler := implied_ruler(board, len(heights)):
        return _from_rows(game, replace(board, ruler=ruler))
    if len(lengths) == len(heights):
        is_tapering = lengths == sorted(lengths, reverse=True)
        if is_tapering and has_wide_gaps(board):
            raise BadBoard(_EITHER_WAY)
        if is_tapering and lengths[0] == len(heights) > heights[0]:
            first = game.table.tableau.names[0]
            raise BadBoard(sentences(too_long(game, first, lengths[0]), _EITHER_WAY))
        return as_columns
    if len(lengths) == len(rows):
        raise _wrong_row(game, lengths)
    raise _wrong_count(game, ngettext("{count} line", "{count} lines", len(lengths)))


def _places(game: Game, board: Board) -> list[Pile]:
    """In rows with a dash for each gap, or each place on a line of its own."""
    places = [line[at : at + 1] for line in board.lines for at in range(len(line) or 1)]
    lengths = {len(line) for line in board.lines}
    is_regular = lengths <= {0, 1} or lengths in ({len(game.table.rows[0])}, {len(places)})
    if not is_regular or len(places) != len(game.table.tableau.names):
        raise BadBoard(_("Write four rows of thirteen places, with -- for an empty one."))
    return [_pile(filled(place)) for place in places]


def _pile(line: Spots) -> Pile:
    cards = tuple(spot.card.face for spot in line if spot.card)
    return Pile(cards, sum(spot.face_down << index for index, spot in enumerate(line)))


def _told_by_marks(game: Game, *readings: list[Pile]) -> list[Pile]:
    """A square tableau can be read only by where its face-down cards are."""
    dealt = [sample_deal(game).piles[name].down for name in game.table.tableau.names]
    fitting = [piles for piles in readings if [pile.down for pile in piles] == dealt]
    if len(fitting) != 1:
        raise BadBoard(
            sentences(
                _(
                    "{game} has as many rows as columns, and these lines could be either.",
                    game=game.name,
                ),
                _SAY_WHICH,
            )
        )
    return fitting[0]


def _from_rows(game: Game, board: Board) -> list[Pile]:
    heights = column_heights(game)
    is_deal = board.lengths == row_lengths(game)
    columns: list[Spots] = [[] for _ in heights]
    for row, line in enumerate(board.lines):
        places = places_of(line, board.ruler, len(heights))
        # A row that starts at the margin may have lost its indent.
        if is_deal and places in (None, list(range(len(filled(line))))):
            places = [index for index, height in enumerate(heights) if height > row]
        if places is None:
            raise _wrong_row(game, board.lengths)
        for place, spot in zip(places, filled(line), strict=True):
            if len(columns[place]) != row:
                raise BadBoard(
                    _("{card} in row {row} has a gap above it.", card=str(spot.card), row=row + 1)
                )
            columns[place].append(spot)
    return [_pile(column) for column in columns]


def _wrong_row(game: Game, lengths: list[int]) -> BadBoard:
    pairs = enumerate(zip([*lengths, 0], [*row_lengths(game), 0], strict=False), start=1)
    row, (has, dealt) = next((row, pair) for row, pair in pairs if pair[0] != pair[1])
    return BadBoard(
        sentences(
            ngettext(
                "Row {row} has {count} card, where {game} deals {dealt}.",
                "Row {row} has {count} cards, where {game} deals {dealt}.",
                has,
                row=row,
                game=game.name,
                dealt=dealt,
            ),
            _(
                "In mid-play, put the column numbers in a line above rows, with each card under "
                "its own."
            ),
        )
    )


def _wrong_count(game: Game, has: str) -> BadBoard:
    columns, rows = len(column_heights(game)), len(row_lengths(game))
    return BadBoard(
        _(
            "The board has {lines}, where {game} deals {columns} in {rows}. "
            "An empty column is written as a colon alone.",
            lines=has,
            game=game.name,
            columns=ngettext("{count} column", "{count} columns", columns),
            rows=ngettext("{count} row", "{count} rows", rows),
        )
    )
