"""FreeCell's standard notation, as the catalogues write it and as fc-solve does."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from app.messages import Message, _
from app.rules.autoplay import Autoplay
from app.rules.errors import (
    IllegalMove,
    RulesError,
    bad_line,
    quoted,
)
from app.rules.game import Game
from app.rules.history import Entry, History, Status
from app.rules.moves import Command, Move, Transfer
from app.rules.piles import ANY_FOUNDATION, Role
from app.rules.position import Position
from app.rules.record import BadMove, Record
from app.rules.record_text import Line, words_of
from app.rules.sources import Runs

BANNER = "-=-=-=-=-=-=-=-=-=-=-=-"
_COLUMNS, _HOME = [str(number + 1) for number in range(10)], "h"
# After g, fc-solve goes on with k.
_CELLS = list("abcdefgk")
_FREECELL_SIZE = (8, 4)
_IN_WORDS = re.compile(
    r"move (?:a card|([1-9][0-9]?) cards?) from (stack|freecell) ([0-9]) "
    r"to (?:(stack|freecell) ([0-9])|the foundations)\.?"
)
_WORDS_START = re.compile(r"\s*+move\s+(?:a|[0-9]+)\s+cards?\s+from", re.IGNORECASE)
_NUMBERED = re.compile(r"\(?([0-9]{1,5})[.):]+(.*)")
_RULE = re.compile(r"[-=_ ]+")
_CLOSING = re.compile(
    "this game is (un)?solve?able|i could not solve|iterations count exceeded"
    "|total number of states|this scan generated",
    re.IGNORECASE,
)
_MOVES_TO_A_LINE = 10


class _Written(NamedTuple):
    line: int
    word: str
    source: str
    target: str
    cards: int | None


class _Dialect(NamedTuple):
    # What is left out after each move, and before the first.
    autoplay: Autoplay
    at_the_deal: Autoplay
    # Whether a move to an empty column takes the longest run, and not one card.
    takes_longest: bool


_FC_SOLVE = _Dialect(Autoplay.OFF, Autoplay.OFF, takes_longest=False)
_CATALOGUE = _Dialect(Autoplay.CLASSIC, Autoplay.OFF, takes_longest=True)
_CATALOGUE_AS_AT_OUR_TABLE = _CATALOGUE._replace(at_the_deal=Autoplay.CLASSIC)


@cache
def has_standard_notation(game: Game) -> bool:
    """Whether the notation has a sign for every pile."""
    table = game.table
    return (
        set(table.groups) == {Role.TABLEAU, Role.CELL, Role.FOUNDATION}
        and len(table.tableau.names) <= len(_COLUMNS)
        and len(table.names(Role.CELL)) <= len(_CELLS)
        and isinstance(table.tableau.gives, Runs)
    )


def is_standard_move(word: str) -> bool:
    return bool(_move_pattern(len(_COLUMNS), len(_CELLS)).fullmatch(word))


def is_banner(text: str) -> bool:
    return text.lstrip().startswith(BANNER[:4])


def is_in_words(text: str) -> bool:
    return bool(_WORDS_START.match(text))


def read_standard(game: Game, seed: str, lines: Sequence[Line]) -> Record:
    """The reading that wins, or else the first that plays through."""
    own = [line for line in lines if not (_RULE.fullmatch(line.text) or _CLOSING.match(line.text))]
    has_words = any(is_in_words(line.text) for line in own)
    moves = list(
        map(_from_words, own) if has_words else _moves_in(own, _move_pattern(*_size(game)))
    )
    dialects = [_CATALOGUE, _FC_SOLVE, _CATALOGUE_AS_AT_OUR_TABLE]
    # The catalogues are of games with FreeCell's table.
    if has_words or _size(game) != _FREECELL_SIZE or any(is_banner(line.text) for line in lines):
        dialects = [_FC_SOLVE]
    elif any(move.cards for move in moves):
        dialects = [_FC_SOLVE, _CATALOGUE, _CATALOGUE_AS_AT_OUR_TABLE]
    played, failures = [], []
    for dialect in dialects:
        record = Record(seed, [], History.deal(game, seed))
        try:
            _play(record, moves, dialect)
        except RulesError as error:
            failures.append((len(record.log), error))
            continue
        if record.history.status is Status.WON:
            return record
        played.append(record)
    if played:
        return played[0]
    count, cause = max(failures, key=lambda failure: failure[0])
    move = moves[count - 1]
    raise BadMove(move.line, count, move.word, str(cause)) from cause


def write_standard(game: Game, start: Position, moves: Sequence[Move]) -> str:
    """As fc-solve writes it: its banner tells a reader that no move is left out."""
    signs = {pile: sign for sign, pile in _piles(game).items()}
    position, words = start, []
    for move in moves:
        play = game.check(position, move)
        source, target, count, _ = play.shifts[0]
        counted = f"v{count:x}" if count > 1 and not position.top(target) else ""
        words.append(signs[source] + signs.get(target, _HOME) + counted)
        position = game.carry_out(position, play)
    starts = range(0, len(words), _MOVES_TO_A_LINE)
    return "\n".join([BANNER, *(" ".join(words[i : i + _MOVES_TO_A_LINE]) for i in starts), ""])


def line_of_play(log: Sequence[Entry]) -> list[Move]:
    """Every move from the deal to where the game stands, without those that were undone."""
    steps, depth = [log[0].automatic], 0
    for action, automatic in log[1:]:
        if isinstance(action, Command):
            depth += (action is Command.REDO) - (action is Command.UNDO)
        elif action is not None:
            depth += 1
            steps[depth:] = [(action, *automatic)]
    return [move for step in steps[: depth + 1] for move in step]


@cache
def _piles(game: Game) -> dict[str, str]:
    columns = zip(_COLUMNS, game.table.tableau.names, strict=False)
    return dict(columns) | dict(zip(_CELLS, game.table.names(Role.CELL), strict=False))


def _size(game: Game) -> tuple[int, int]:
    """How many columns and cells have a sign. FreeCell's always do."""
    columns, cells = _FREECELL_SIZE
    return max(columns, len(game.table.tableau.names)), max(cells, len(game.table.names(Role.CELL)))


@cache
def _move_pattern(columns: int, cells: int) -> re.Pattern[str]:
    pile = "|".join(_COLUMNS[:columns] + _CELLS[:cells])
    return re.compile(f"({pile})[-–—]?({pile}|{_HOME})(?:v([1-9a-f]))?", re.IGNORECASE)


def _from_words(line: Line) -> _Written:
    """fc-solve counts its stacks and cells from 0."""
    if move := _IN_WORDS.fullmatch(" ".join(line.text.lower().split())):
        signs = {"stack": _COLUMNS, "freecell": _CELLS}
        with suppress(IndexError):
            source = signs[move[2]][int(move[3])]
            target = signs[move[4]][int(move[5])] if move[4] else _HOME
            return _Written(*line, source, target, int(move[1] or 1))
    raise bad_line(
        line.number,
        _(
            "{text} is not a move. "
            'In words, moves look like "Move a card from stack 0 to freecell 1".',
            text=quoted(line.text, 60),
        ),
    )


def _moves_in(lines: Sequence[Line], pattern: re.Pattern[str]) -> Iterator[_Written]:
    """A number is dropped only if it cannot be a move, or is the next in a count of them."""
    words = list(words_of(lines))
    is_counted = [word for _, word in words[::2]] == [str(n + 1) for n in range(len(words) // 2)]
    count = last_label = 0
    for (line, word), (_line, following) in pairwise(
        [*(words[1::2] if is_counted else words), (0, "")]
    ):
        if (label := _NUMBERED.fullmatch(word)) and (label[2] or following):
            is_next = int(label[1]) in (count + 1, last_label + 1)
            if label[2] or is_next or not pattern.fullmatch(label[1]):
                word, last_label = label[2], int(label[1])
        if not word:
            continue
        count += 1
        move = pattern.fullmatch(word.lower().rstrip("."))
        if move is None:
            raise BadMove(
                line,
                count,
                word,
                _(
                    "{text} is not a move. "
                    "Moves look like 7H-t3 and 7H-f, or in standard notation like 73, 7a and 7h.",
                    text=quoted(word),
                ),
            )
        yield _Written(line, word, move[1], move[2], int(move[3], 16) if move[3] else None)


def _play(record: Record, moves: Sequence[_Written], dialect: _Dialect) -> None:
    history = record.history
    record.log.append(history.request(None, dialect.at_the_deal))
    for written in moves:
        move = _meant(history.game, history.position, written, dialect)
        record.log.append(history.request(move, dialect.autoplay))


def _pile_named(sign: str) -> Message:
    return _("cell {number}", number=sign) if sign in _CELLS else _("column {number}", number=sign)


def _meant(game: Game, position: Position, written: _Written, dialect: _Dialect) -> Transfer:
    if game.is_over(position):
        raise IllegalMove(_("The game is over."))
    piles = _piles(game) | {_HOME: ANY_FOUNDATION}
    for sign in (written.source, written.target):
        if sign not in piles:
            raise IllegalMove(_("This game has no {pile}.", pile=_pile_named(sign)))
    source, target = piles[written.source], piles[written.target]
    cards = position.piles[source].cards
    if len(cards) < (written.cards or 1):
        pile = _pile_named(written.source)
        if cards:
            raise IllegalMove(_("{Pile} is too short.", pile=pile))
        raise IllegalMove(_("{Pile} is empty.", pile=pile))
    count = written.cards or 1
    if not written.cards and written.target in _COLUMNS:
        rule = game.targets[target]
        run = range(1, game.sources[source].reach(position, source) + 1)
        if position.top(target):
            count = next((n for n in run if cards[-n].face in rule.wants(position, target)), 1)
        elif dialect.takes_longest:
            count = min(len(run), rule.capacity(position, target))
    return Transfer(cards[-count], target)
