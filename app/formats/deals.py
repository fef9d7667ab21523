"""A deal in any form that people pass round: a number, a deck or a board."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from app.formats.board import BadBoard, Board
from app.formats.buried import with_buried_cards
from app.formats.columns import check_legible, columns_of, is_deck, with_bare_stock
from app.formats.midplay import in_mid_play
from app.formats.paste import PADDING, Paste, check_deal_length, described, take_apart
from app.formats.placing import check_cards, position_of
from app.formats.undealing import seed_of
from app.messages import _
from app.rules.cards import Card
from app.rules.errors import BadRecord, MalformedSeed, bad_line, line_named, quoted
from app.rules.game import Game
from app.rules.position import Position
from app.rules.record import blame, game_of
from app.rules.record_text import Line
from app.rules.seeds import LARGEST_NUMBER, parse_seed


class Start(NamedTuple):
    # None for a position in mid-play, which no seed gives.
    seed: str | None
    position: Position


def read_deal(game: Game, text: str) -> str:
    """The seed that deals what the text describes. Raises MalformedSeed, with the cause.

    >>> from app.rules.games import game_for
    >>> read_deal(game_for("freecell"), "#11,982")
    '11982'
    """
    check_deal_length(text)
    try:
        paste = take_apart(text)
        named = game_in(paste, game)
        if named.id != game.id or ("options" in paste.sections.headers and named is not game):
            raise BadRecord(
                _("This is a deal of {named}, and not of {game}.", named=str(named), game=str(game))
            )
        seed = seed_in(paste, game)
        for line in paste.sections.body:
            raise bad_line(
                line.number,
                _(
                    "{text} is no part of the deal. "
                    "For a game with its moves, use Import on the History page.",
                    text=quoted(line.text),
                ),
            )
        check_printed(paste, game, [game.start(seed)] if paste.printed else [])
    except BadRecord as error:
        raise MalformedSeed(str(error)) from error
    return seed


def game_in(paste: Paste, otherwise: Game) -> Game:
    headers = paste.sections.headers
    named = game_of({"game": Line(0, otherwise.id)} | headers)
    return named if headers.keys() & {"game", "options"} else otherwise


def seed_in(paste: Paste, game: Game) -> str:
    read = _read(paste, game)
    return read if isinstance(read, str) else seed_of(game, position_of(game, read))


def start_in(paste: Paste, game: Game) -> Start:
    """As `seed_in`, but a board may be in mid-play too."""
    read = _read(paste, game)
    if isinstance(read, Board):
        position = position_of(game, with_buried_cards(game, read))
        try:
            read = seed_of(game, position)
        except BadBoard:
            return Start(None, in_mid_play(game, position))
    return Start(read, game.start(read))


def check_printed(paste: Paste, game: Game, reached: Iterable[Position]) -> None:
    """Every further board in the text must be one that the game passes, in that order."""
    names = game.table.tableau.names
    passed = ([[card.face for card in one.piles[n].cards] for n in names] for one in reached)

    def columns_in(lines: Sequence[Line]) -> list[list[Card]]:
        with blame(line_named(lines[0].number)):
            board = described(lines)
            piles = columns_of(game, board) if isinstance(board, Board) else []
        return [list(pile.cards) for pile in piles]

    for columns, (lines, *_alike) in groupby(paste.printed, columns_in):
        if columns not in passed:
            raise bad_line(
                lines[0].number,
                _(
                    "The moves do not lead from the deal to this board. "
                    "Give one board at a time, or a solution with its moves."
                ),
            )


def _read(paste: Paste, game: Game) -> Board | str:
    pack = game.table.pack
    if not paste.is_board:
        text = "".join(line.text for line in paste.deal).strip(PADDING)
        with suppress(MalformedSeed):
            return parse_seed(text, pack)
        raise MalformedSeed(
            _(
                "{text} is not a deal number or a board. "
                "Give a number from 1 to {most}, or paste the cards of a deal.",
                text=quoted(" ".join(text.split())),
                most=str(LARGEST_NUMBER),
            )
        )
    found = described(paste.deal)
    if isinstance(found, Board):
        check_legible(found, game)
        found = with_bare_stock(game, found)
        if not is_deck(game, found):
            return found
        found = found.tableau_cards
    check_cards(game, found, len(pack))
    return parse_seed(" ".join(found), pack)
