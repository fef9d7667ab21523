"""Records with a board for their seed, and with moves in standard notation."""

from itertools import takewhile

import pytest

from app.formats.records import read_any_record
from app.formats.standard import BANNER, has_standard_notation, line_of_play, write_standard
from app.rules.autoplay import Autoplay
from app.rules.errors import BadRecord
from app.rules.games import GAMES, game_for
from app.rules.history import History, Status
from app.rules.record import read_record, write_record
from app.rules.seeds import deck_of
from tests.formats.writing import sample
from tests.rules.test_record import AS_SAVED, CLEAN
from tests.support.wins import WINS

ONE, SEVEN = "Game: freecell\nSeed: 1\n", "Game: freecell\nSeed: 7\n"
SORTED = "Game: freecell\nSeed:\n" + sample("columns-sorted.txt")
# Column 1 is emptied, and column 2 ends in the run 9H 8S.
SPACE = """Game: freecell
Seed:
4C 3C 2C AC 2D AD AH
KH KS KD KC QH 9H 8S
QS QD QC JH JS JD JC
TH TS TD TC 9S 9D 9C
8H 8D 8C 7H 7S 7D
7C 6H 6S 6D 6C 5H
5S 5D 5C 4H 4S 4D
AS 2S 2H 3H 3S 3D
1h 1h 1h 1h 1h 1h 1h
"""


def moves(text):
    return " ".join(map(str, read_any_record(text).log)).strip()


def test_every_record_of_ours_reads_as_it_does_for_the_rules():
    for text in (CLEAN, *AS_SAVED.values(), *(file.read_text() for file in WINS.glob("*.txt"))):
        assert read_any_record(text) == read_record(text)
    assert moves(SEVEN + "65 3C-t5 54") == "3C-t5"


def test_a_deck_for_a_seed_ends_where_the_moves_begin():
    for file in WINS.glob("*.txt"):
        seed, log, history = read_record(file.read_text())
        deck = " ".join(deck_of(seed, history.game.table.pack))
        # A deck is another seed, so its shuffled redeals fall otherwise.
        start = list(takewhile(lambda entry: entry.action != "redeal", log[:30]))
        assert read_any_record(write_record(history.game, deck, start)).log == start


def test_the_notation_is_for_games_whose_piles_it_can_name():
    assert [id for id in GAMES if has_standard_notation(game_for(id))] == [
        "freecell",
        "bakers-game",
        "eight-off",
        "seahaven",
        "penguin",
    ]


@pytest.mark.parametrize(
    "text",
    [
        sample("digits-dropped.txt"),
        *(SEVEN + body for body in ("65, 54.", "65. 54.", "6-5 5->4", "1. 65 2. 54", "1 65 2 54")),
        *(SEVEN + body for body in ("1)65\n2)54", "Solution: 65 54", "- 65\n- 54")),
        "65\n" + SEVEN + "54",
        "Solution: 65 54\n" + SEVEN,
    ],
)
def test_moves_of_digits_are_not_taken_for_move_numbers(text):
    assert moves(text) == "3C-t5 AC-f* 4D-t4"


def test_catalogues_leave_out_automatic_moves_and_fc_solve_does_not():
    assert moves(sample("standard.txt")) == "3D-c1 2C-c2 AC-f* 2C-f* AS-f*"
    assert moves(ONE + "6A 6B") == "3D-c1 2C-c2 AC-f* 2C-f* AS-f*"
    assert moves(f"{ONE}{BANNER}\n\n6a 6b\n\nThis game is solveable.") == "3D-c1 2C-c2"
    assert moves(ONE + "6a 6b 6h bh 6h") == "3D-c1 2C-c2 AC-f 2C-f AS-f"


def test_how_many_cards_go_to_an_empty_column():
    assert moves(SPACE + "21").endswith("8S-t1")
    assert moves(SPACE + "21v2").endswith("9H-t1")
    assert moves(SPACE.replace("1h " * 6 + "1h", "1h 1h 1h 21")).endswith("4C-f 9H-t1")


def test_moves_that_look_like_cards_are_no_part_of_the_board():
    assert moves(SORTED + "1h 2h 3h 4h\n5h 6h").startswith("AS-f")
    assert moves(SORTED + "2h 3h\n") == "AH-f AD-f"


@pytest.mark.parametrize("name", ["freecell-1.txt", "freecell-617.txt"])
def test_a_win_is_read_in_either_dialect_and_followed_with_classic_autoplay(name):
    seed, log, history = read_record((WINS / name).read_text())
    game, head = history.game, f"Game: freecell\nSeed: {seed}\n"
    full = write_standard(game, game.start(seed), line_of_play(log))
    for text in (full, full.removeprefix(BANNER)):
        assert read_any_record(head + text).log == log
    table, catalogue = History.deal(game, seed), []
    for move in line_of_play(log):
        if move in game.legal_moves(table.position):
            word = write_standard(game, table.position, [move]).split()[1]
            is_to_space = word[1:].isdigit() and not table.position.top(move.target)
            catalogue.append(word + "v1" * is_to_space)
            table.request(move, Autoplay.CLASSIC)
    assert table.status is Status.WON
    assert len(catalogue) < history.moves
    assert read_any_record(head + " ".join(catalogue)).history.position == table.position


def test_a_three_waits_for_both_twos_of_the_other_colour():
    game = game_for("freecell")
    for setting, is_legal in ((Autoplay.CLASSIC, True), (Autoplay.SAFE, False)):
        history = History.deal(game, sample("autoplay.seed"))
        history.request(None, setting)
        assert ("3H-t6" in map(str, game.legal_moves(history.position))) is is_legal


@pytest.mark.parametrize(
    ("record", "words"),
    [
        ("", "There is nothing to read: the file or the text is empty."),
        ("617", "The record has no Game line"),
        ("Game: freecell\n65", "The record has no Seed line"),
        (sample("autoplay.seed"), "Say which game this is"),
        (
            sample("columns-sorted.txt").replace("2C", "2D"),
            "As a deal of FreeCell: Written too often: 2D",
        ),
        (SORTED.replace("2C", "2D") + "1a", "Line 2: Written too often: 2D"),
        (ONE + "1a\n2a", "Line 4, move 2 (2a): That cell is taken."),
        (ONE + "6a 6b\n12", "Line 4, move 3 (12): The 6 of spades needs a red 7."),
        (ONE + "6a c1", "Line 3, move 2 (c1): Cell c is empty."),
        (ONE + "6a 6 5", 'Line 3, move 2 (6): "6" is not a move.'),
        (ONE + "6a 69", 'Line 3, move 2 (69): "69" is not a move.'),
        (ONE + "6av2", "Line 3, move 1 (6av2): The cards on the 2 of clubs do not form a run"),
        (ONE + "Options: cells=2\n6c", "Line 4, move 1 (6c): This game has no cell c."),
        ("Game: golf\nSeed: 1\n65 54", 'Line 3: "65" may be a move in another notation.'),
    ],
    ids=lambda value: repr(value[-24:]),
)
def test_a_bad_record_is_refused_with_its_place(record, words):
    with pytest.raises(BadRecord) as caught:
        read_any_record(record)
    assert str(caught.value).startswith(words)
