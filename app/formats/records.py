"""Records whose seed may be a board, and whose moves may be in standard notation."""

from typing import NamedTuple

from app.formats.board import Board, column_heights, row_lengths
from app.formats.deals import described, read_deal, read_start
from app.formats.seed_lines import seed_length
from app.formats.standard import has_standard_notation, read_standard
from app.rules.errors import BadRecord, MalformedSeed
from app.rules.game import Game
from app.rules.games import every_variant
from app.rules.position import Position
from app.rules.record import Record, blame, game_of, play_record, record_lines, required
from app.rules.record_text import (
    HEADINGS,
    Line,
    Sections,
    foreign_lines,
    split_record,
    telling_lines,
)


class Reached(NamedTuple):
    """Where a text leaves a game."""

    game: Game
    position: Position
    # None for a board in mid-play.
    record: Record | None


class _Parts(NamedTuple):
    game: Game
    # The deal's text, with the number of the Seed line; 0 if there is none.
    deal: Line
    sections: Sections


def read_any_record(text: str) -> Record:
    """Check a record whole, by playing it. Raises BadRecord, naming the line and the move.

    >>> [str(entry) for entry in read_any_record("Game: freecell\\nSeed: #7\\n65 54").log]
    ['', '3C-t5 AC-f*', '4D-t4']
    """
    game, deal, sections = _take_apart(text, None)
    with blame(f"Line {deal.number}" if deal.number else f"As a deal of {game.name}"):
        seed = read_deal(game, deal.text)
    return _play(game, seed, sections)


def read_position(game: Game, text: str) -> Reached:
    """A deal, a board in mid-play, or a record. A record's own Game and Options lines hold."""
    game, deal, sections = _take_apart(text, game)
    try:
        seed, position = read_start(game, deal.text)
    except MalformedSeed as error:
        raise BadRecord(f"Line {deal.number}: {error}") if deal.number else error from None
    if seed is None:
        for line in sections.body:
            raise BadRecord(f"Line {line.number}: nothing can follow a board in mid-play.")
        return Reached(game, position, None)
    record = _play(game, seed, sections)
    return Reached(game, record.history.position, record)


def _play(game: Game, seed: str, sections: Sections) -> Record:
    if has_standard_notation(game) and (lines := foreign_lines(sections)):
        return read_standard(game, seed, lines)
    return play_record(game, seed, sections)


def _take_apart(text: str, game: Game | None) -> _Parts:
    typed = record_lines(text)
    lines = list(telling_lines(typed))
    headed = [line for line in lines if line.heading[0] in HEADINGS]
    headers = split_record(headed).headers
    if "game" in headers:
        game = game_of(headers)
    elif game and headers:
        game = game_of(headers | {"game": Line(0, game.id)}) if "options" in headers else game
    # The deal starts after "Seed:", or with no such line at the top.
    first = headers["seed"].number if "seed" in headers else 1
    rest = typed[first - 1 :]
    if "seed" in headers:
        label, _, value = rest[0].partition(":")
        rest[0] = " " * (len(label) + 1) + value
    else:
        for line in headed:
            rest[line.number - 1] = ""
    length = seed_length(rest, game)
    deal = Line(first if "seed" in headers else 0, "\n".join(rest[:length]))
    if not game or (headers and "seed" not in headers):
        game = _game_for_board(deal, headers, game)
    others = (line for line in lines if not first <= line.number < first + length)
    inside = [line for line in headed if first <= line.number < first + length]
    # With a heading first, nothing after a bare board is taken for a title.
    opening = [] if deal.number else [Line(0, "Seed:")]
    return _Parts(game, deal, split_record([*opening, *sorted([*inside, *others])]))


def _game_for_board(deal: Line, headers: dict[str, Line], named: Game | None) -> Game:
    """A board may come without a Seed line. Without any heading, its shape says the game."""
    with blame("As a board"):
        found = described(deal.text) if not deal.number else None
    if found is None or (headers and not named):
        required(headers, "seed" if named else "game")
    if named:
        return named
    if not isinstance(found, Board):
        return next(every_variant())
    fitting = [game for game in every_variant() if _has_shape(game, found)]
    for game in fitting:
        try:
            read_deal(game, deal.text)
        except MalformedSeed:
            continue
        return game
    if not fitting:
        raise BadRecord('Say which game this is: put a line such as "Game: freecell" above it.')
    return fitting[0]


def _has_shape(game: Game, board: Board) -> bool:
    """Nearly, so that a board with a slip is refused as a deal of the game that was meant."""
    return any(
        len(shape) == len(board.lines) > 1
        and sum(abs(one - other) for one, other in zip(shape, board.lengths, strict=True)) <= 2
        for shape in (column_heights(game), row_lengths(game))
    )
