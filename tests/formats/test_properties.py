"""What is written is read back; and what is damaged is refused, never read as another deal."""

import random
import re

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from app.formats.board import column_heights
from app.formats.deals import read_deal
from app.formats.paste import MAX_DEAL_LENGTH
from app.formats.records import read_any_record, read_position
from app.formats.standard import line_of_play, read_standard, write_standard
from app.formats.text_board import write_board
from app.rules.cards import DECK
from app.rules.errors import RulesError
from app.rules.games import game_for
from app.rules.history import History, Status
from app.rules.moves import Command
from app.rules.piles import Role
from app.rules.record import MAX_RECORD_BYTES, read_record
from app.rules.record_text import telling_lines
from app.rules.seeds import LARGEST_NUMBER, deck_of
from tests.formats.writing import (
    DEALINGS,
    as_bare_columns,
    as_digits,
    as_rows,
    as_solvitaire,
    faces,
    played,
)
from tests.support.wins import WINS

WRITERS = (write_board, as_bare_columns, as_rows, as_solvitaire)
each_dealing = pytest.mark.parametrize("game", DEALINGS, ids=repr)
numbers = st.integers(1, LARGEST_NUMBER).map(str)


def writers(game):
    if game.id == "penguin":
        # Square, and with no card face down to tell its columns from its rows.
        return [write_board, as_rows, as_solvitaire]
    return WRITERS if any(column_heights(game)) and not game.table.rows else [write_board]


def seeded(examples):
    return settings(
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=examples,
        phases=[Phase.generate],
    )


def outcome(read, *arguments):
    """The value, or None after a well-formed refusal."""
    try:
        return read(*arguments)
    except RulesError as error:
        message = str(error)
    assert message.isprintable()
    assert len(message) < 400
    return None


@each_dealing
def test_a_deal_is_read_back_from_every_form(game):
    number = str(random.Random(repr(game)).randint(1, LARGEST_NUMBER))
    start = game.start(number)
    for write in writers(game):
        text = write(game, start)
        assert faces(game.start(read_deal(game, text))) == faces(start), text
        record = f"Seed: \n{text}\nGame: {game}".replace(
            f"Game: {game.id} ", f"Game: {game.id}\nOptions: "
        )
        assert faces(read_any_record(record).history.position) == faces(start), record
    deck = deck_of(number, game.table.pack)
    assert read_deal(game, " ".join(deck)) == " ".join(deck)


@seeded(20)
@given(st.permutations(DECK), st.sampled_from([156, 78, 39, 12]))
def test_a_deck_is_read_back_from_digits(deck, width):
    digits = "\n".join(re.findall(f".{{{width}}}", as_digits(deck)))
    assert read_any_record(f"Game: klondike\nSeed: {digits}\n1 draw").seed == " ".join(deck)


@pytest.mark.parametrize("game", [one for one in DEALINGS if not one.stock.shuffles], ids=repr)
@seeded(3)
@given(st.integers(1, 10**6), st.integers(1, 60))
def test_a_position_in_mid_play_is_read_back(game, seed, moves):
    position = played(game, seed, moves)
    writers = [write_board] + [as_solvitaire] * (Role.DISCARD not in game.table.groups)
    for write in writers:
        read = read_position(game, write(game, position)).position
        assert faces(read) == faces(position), write(game, position)


@seeded(20)
@given(
    st.sampled_from(["freecell", "eight-off", "seahaven"]),
    numbers,
    st.randoms(use_true_random=True),
)
def test_a_line_of_play_is_read_back_from_standard_notation(name, seed, chance):
    game = game_for(name)
    history = History.deal(game, seed)
    log = [history.request(None)]
    for _ in range(60):
        commands = [Command.UNDO] * history.can_undo + [Command.REDO] * history.can_redo
        log.append(history.request(chance.choice(game.legal_moves(history.position) + commands)))
    line = line_of_play(log)
    text = write_standard(game, game.start(seed), line)
    record = read_standard(game, seed, list(telling_lines(text.splitlines())))
    assert line_of_play(record.log) == line
    assert record.history.position == history.position


def damaged(text, chance):
    """One slip. None of these turns a whole deal into another whole deal."""
    lines, at = text.splitlines(), chance.randrange(len(text))
    line = chance.randrange(len(lines))
    noise = chance.choice([*'AT19CHh :,-<>\n#{}[]"\0♠\ud800', " 7H ", "\n\n", "Talon:", "10"])
    return chance.choice(
        [
            text[:at] + text[at + 1 :],
            text[:at] + noise + text[at:],
            text[:at] + noise + text[at + 1 :],
            text[:at],
            text[at:],
            "\n".join(lines[:line] + lines[line + 1 :]),
            "\n".join(lines[: line + 1] + lines[line:]),
        ]
    )


@each_dealing
def test_a_damaged_board_is_the_same_deal_or_is_refused(game):
    chance, start = random.Random(repr(game)), game.start("617")
    texts = [write(game, start) for write in writers(game)] if any(column_heights(game)) else []
    texts += [as_digits(deck_of("617"))] * (len(game.table.pack) == 52)
    for text in texts:
        for _ in range(2):
            slip = damaged(text, chance)
            seed = outcome(read_deal, game, slip)
            # A few digits that are left over are a deal number.
            assert seed is None or seed.isdigit() or faces(game.start(seed)) == faces(start), slip
            outcome(read_position, game, slip)


def test_a_damaged_solution_plays_every_move_or_is_refused():
    seed, log, history = read_record((WINS / "freecell-1.txt").read_text())
    game, chance = history.game, random.Random(1)
    moves = write_standard(game, game.start(seed), line_of_play(log)[:30])
    for _ in range(150):
        slip = damaged(moves, chance)
        if record := outcome(read_any_record, f"Game: freecell\nSeed: 1\n{slip}"):
            written = re.findall(r"(?i)\b[1-8a-d]-?[1-8a-dh]", re.sub('#.*|"', "", slip))
            assert (record.seed, len(record.log) - 1) == ("1", len(written)), slip
            assert record.history.status is Status.PLAYING


PIECES = [*DECK[::5], *':-<>{}[]",;#\n\n \t\r/1', "Talon:", "FC:", "Foundations:", "H-5", "Row 1:"]
PIECES += ['"tableau piles"', "Seed:", "Game: freecell\n", "Options:", "65", "6a", "v2", "-=-="]


@seeded(150)
@given(st.sampled_from(DEALINGS), st.text() | st.lists(st.sampled_from(PIECES)).map(" ".join))
def test_any_text_is_read_or_refused(game, text):
    seed = outcome(read_deal, game, text)
    assert seed is None or seed.isdigit()
    outcome(read_position, game, text)
    outcome(read_any_record, text)


# A reader that took quadratic time over any of these would run for minutes.
@pytest.mark.parametrize("unit", [" ", "> ", "7H ", "- ", "1", "1 ", "{", "\n"], ids=ascii)
def test_long_text_is_refused(unit):
    game = game_for("freecell")
    for size in (MAX_DEAL_LENGTH, MAX_RECORD_BYTES):
        text = unit * ((size - 50) // len(unit)) + "? AC AD"
        assert outcome(read_position, game, text) is None
        assert outcome(read_any_record, "Game: freecell\nSeed: " + text) is None
