"""Records whose seed may be a board, and whose moves may be in standard notation."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from app.formats.board import Board, column_heights, row_lengths, sample_deal
from app.formats.columns import check_legible, could_be_columns, is_deck, with_bare_stock
from app.formats.deals import check_printed, game_in, seed_in, start_in
from app.formats.paste import Paste, described, take_apart
from app.formats.standard import has_standard_notation, line_of_play, read_standard
from app.messages import _
from app.rules.errors import BadRecord, MalformedSeed, bad_line, line_named, placed, quoted
from app.rules.game import Game
from app.rules.games import GAMES, every_variant, game_for
from app.rules.position import Position
from app.rules.record import BadMove, Record, blame, game_of, play_record, required
from app.rules.record_text import foreign_lines

# These deal just as a better-known game does. A board is theirs only if it says so, or if its
# moves can be played in no other.
_LOOK_ALIKES = frozenset({"josephine", "streets-and-alleys", "wasp"})


class Reached(NamedTuple):
    """Where a text leaves a game."""

    game: Game
    position: Position
    # None for a board in mid-play.
    record: Record | None


class WhichGame(BadRecord):
    """The text names no game, and neither its board nor its moves tell."""

    code = "which_game"

    def __init__(self, fitting: Sequence[Game]) -> None:
        super().__init__(_('Say which game this is: put a line such as "Game: freecell" above it.'))
        # The games in which it plays, the commonest first. None if its shape tells nothing.
        self.fitting = fitting


def read_any_record(text: str, game_id: str | None = None) -> Record:
    """Check a record whole, by playing it. Raises BadRecord, naming the line and the move.

    `game_id` is for a board that has no Game line, and answers WhichGame.

    >>> [str(entry) for entry in read_any_record("Game: freecell\\nSeed: #7\\n65 54").log]
    ['', '3C-t5 AC-f*', '4D-t4']
    """
    paste = _taken_apart(text)
    headers = paste.sections.headers
    if "game" in headers or not paste.is_board:
        game = game_of(headers)
        if not paste.is_board and not headers["seed"].number:
            required({}, "seed")
        return _record_of(paste, game)
    if game_id is None:
        return _by_its_moves(paste, _by_its_board(paste))
    game = game_for(game_id)
    return _record_of(paste, _variant_that_deals(paste, game.id) or game_in(paste, game))


def read_position(game: Game, text: str) -> Reached:
    """A deal, a board in mid-play, or a record. A record's own Game and Options lines hold."""
    paste = _taken_apart(text)
    game, seed_line = game_in(paste, game), paste.sections.headers["seed"].number
    try:
        seed, position = start_in(paste, game)
    except MalformedSeed as error:
        raise bad_line(seed_line, str(error)) if seed_line else error from None
    if seed is None:
        for number, words in paste.sections.body:
            raise bad_line(
                number, _("{text} cannot follow a board in mid-play.", text=quoted(words))
            )
        check_printed(paste, game, [position])
        return Reached(game, position, None)
    record = _play(paste, game, seed)
    return Reached(game, record.history.position, record)


def _taken_apart(text: str) -> Paste:
    if not text.strip(" \t\r\n\ufeff\x1a"):
        raise BadRecord(_("There is nothing to read: the file or the text is empty."))
    return take_apart(text)


def _record_of(paste: Paste, game: Game) -> Record:
    seed_line = paste.sections.headers["seed"].number
    with blame(line_named(seed_line) if seed_line else _("As a deal of {game}", game=game.name)):
        seed = seed_in(paste, game)
    return _play(paste, game, seed)


def _play(paste: Paste, game: Game, seed: str) -> Record:
    if has_standard_notation(game) and (lines := foreign_lines(paste.sections)):
        record = read_standard(game, seed, lines)
    else:
        record = play_record(game, seed, paste.sections)
    if paste.printed:
        passed = accumulate(line_of_play(record.log), game.play, initial=game.start(seed))
        check_printed(paste, game, passed)
    return record


def _by_its_moves(paste: Paste, games: Sequence[Game]) -> Record:
    if len(games) == 1:
        return _record_of(paste, games[0])
    records, failures = [], []
    for game in games:
        try:
            records.append(_record_of(paste, game))
        except BadRecord as error:
            failures.append((error.count if isinstance(error, BadMove) else 0, game, error))
    records = [one for one in records if one.history.game.id not in _LOOK_ALIKES] or records
    if len(records) > 1:
        raise WhichGame([record.history.game for record in records])
    if records:
        return records[0]
    game, cause = max(failures, key=lambda failure: failure[0])[1:]
    raise BadRecord(placed(_("As a game of {game}", game=game.name), str(cause))) from cause


def _by_its_board(paste: Paste) -> list[Game]:
    """The games that deal this board, or else the one that nearly does."""
    with blame(_("As a board")):
        board = described(paste.deal)
    if not isinstance(board, Board):
        return [game_in(paste, game_for("klondike"))]
    games = [game for game_id in GAMES if (game := _variant_that_deals(paste, game_id))]
    if shaped := [game for game in games if _is_told_by_shape(game, board)]:
        return shaped
    if not games:
        if near := next((game for game in every_variant() if _is_near(game, board)), None):
            return [game_in(paste, near)]
        with blame(_("As a board")):
            check_legible(board)
    raise WhichGame([])


def _variant_that_deals(paste: Paste, game_id: str) -> Game | None:
    for variant in (game for game in every_variant() if game.id == game_id):
        with suppress(MalformedSeed, BadRecord):
            game = game_in(paste, variant)
            seed_in(paste, game)
            return game
    return None


def _is_told_by_shape(game: Game, board: Board) -> bool:
    has_hidden = any(sample_deal(game).piles[name].down for name in game.table.tableau.names)
    if board.has_marks and not has_hidden:
        return False
    return not (could_be_columns(game, board) or is_deck(game, with_bare_stock(game, board)))


def _is_near(game: Game, board: Board) -> bool:
    """So that a board with a slip is refused as a deal of the game that was meant."""
    return any(
        len(shape) == len(board.lines) > 1
        and sum(abs(one - other) for one, other in zip(shape, board.lengths, strict=True)) <= 2
        for shape in (column_heights(game), row_lengths(game))
    )
