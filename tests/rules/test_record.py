"""Records as we write them, and as people save or type them."""

import pytest

from app.rules.errors import BadRecord
from app.rules.history import MAX_VERSION, Status
from app.rules.record import MAX_RECORD_BYTES, read_record, write_record

HEAD = "Game: klondike\nOptions: draw=1 passes=3 scoring=vegas\nSeed: 28\nRules: 1\n\n"
MOVES = "AD-f* 2H-t7 draw AC-f undo redo resign\n"
CLEAN = HEAD + MOVES

AS_SAVED = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "doubled cr": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.rstrip(),
    "end-of-file byte": CLEAN + "\x1a",
    "blank lines": "\n\n" + CLEAN.replace("\n", "\n \n"),
    "indented": CLEAN.replace("\n", " \n\t "),
    "upper": CLEAN.upper(),
    "lower": CLEAN.lower(),
    "title": "My best game: ever\nPlayed on Sunday\n\n" + CLEAN,
    "comments": CLEAN.replace("\n", " # note: draw\n"),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "full width": "".join(chr(ord(c) + 0xFEE0) if c > " " else c for c in CLEAN),
    "suit symbols": HEAD + "A♦\ufe0f-f* 2♥-t7 draw A♧-f undo redo resign",
    "dashes": HEAD + "AD–f* 2H — t7 draw AC - f undo redo resign",
    "arrows": HEAD + "AD->f* 2H → t7 draw AC -> f undo redo resign",
    "commas": HEAD + MOVES.replace(" ", ", "),
    "numbered": HEAD + "AD-f*\n1. 2H-t7\n2) draw\n3.AC-f\n(4) undo\n5: redo\n6 resign",
    "bulleted": HEAD + "- AD-f*\n- 2H-t7\n* draw\n• AC-f\n– undo\n- redo\n- resign",
    "moves heading": HEAD + "Moves: " + MOVES,
    "code fence": f"```text\n{CLEAN}```\n",
    "quoted in a mail": "".join(f"> {line}\n" for line in CLEAN.splitlines()),
    "spreadsheet": "".join(f'"{line}";;\r\n' for line in CLEAN.splitlines()),
    "loose headings": "seed : #28\nGAME:Klondike\nOptions: scoring = Vegas, passes=3\n" + MOVES,
}


def test_a_record_is_written_as_it_is_read():
    seed, log, history = read_record(CLEAN)
    assert (history.status, history.score, history.moves) == (Status.LOST, -42, 5)
    assert write_record(history.game, seed, log) == CLEAN


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_record_reads_the_same_however_it_was_saved(form):
    assert read_record(AS_SAVED[form]) == read_record(CLEAN)


def test_a_ten_is_not_taken_for_a_move_number():
    _, log, _ = read_record("Game: freecell\nSeed: 1\n10c-c1 2. 10♣-c2")
    assert list(map(str, log[1:])) == ["TC-c1", "TC-c2"]


def test_beside_a_move_of_ours_bare_numbers_are_move_numbers():
    _, log, _ = read_record("6a\nGame: freecell\nSeed: 1\n65 3D-c1 54")
    assert list(map(str, log[1:])) == ["3D-c1"]


@pytest.mark.parametrize("name", ["Dozen’t Matter", "dozent matter", "DOZEN"])
def test_a_game_goes_by_its_name_too(name):
    assert read_record(f"Game: {name}\nSeed: 1").history.game.id == "dozen"


@pytest.mark.parametrize(
    ("record", "words"),
    [
        ("", "The record has no Game line"),
        ("Game: golf", "The record has no Seed line"),
        ("Game: bridge\nSeed: 1", 'Line 1: There is no game "bridge". Choose from klondike,'),
        ("Game: golf\nSeed: 0", 'Line 2: "0" is not a seed.'),
        ("Game: golf\nSeed: 1\nOptions: draw=3", 'Line 3: Golf has no option "draw".'),
        ("Game: golf\nSeed: 1\nOptions: wrap=maybe", 'Line 3: "maybe" is not a value'),
        ("Game: golf\nSeed: 1\nOptions: wrap=no wrap=yes", 'Line 3: The option "wrap" is given'),
        ("Option: wrap=yes\nGame: golf\nSeed: 1", 'Line 1: "Option" is not a heading'),
        ("Options wrap=yes\nGame: golf\nSeed: 1", "Line 1: Options needs a colon"),
        ("Game golf\nSeed 1", "The record has no Game line"),
        ("Game: golf\nSeed: 1\nRules: 2", 'Line 3: Rules version "2" is unknown.'),
        ("Game: freecell\nSeed: 7\n\n65 54", 'Line 4: "65" may be a move in another notation.'),
        ("Game: freecell\nSeed: 7\n6 5", 'Line 3: "6" may be a move'),
        ("6a 6b\nGame: freecell\nSeed: 1", 'Line 1: "6a" may be a move'),
        (CLEAN + CLEAN, "Line 7: A second Game line."),
        (HEAD + "draw\ndraw 2H-t1", "Line 7, move 3 (2H-t1): The 2 of hearts needs a black 3."),
        (HEAD.replace("\n", "\r\n") + "drow", 'Line 6, move 1 (drow): "drow" is not a move.'),
        (CLEAN + "draw", "Line 7, move 8 (draw): The game is over."),
        (HEAD + "draw undo*", "Line 6, move 2 (undo*): undo cannot be automatic."),
        (HEAD + "draw undo AD-f*", "Line 6, move 3 (AD-f*): An automatic move cannot follow"),
    ],
    ids=lambda value: repr(value[-24:]),
)
def test_a_bad_record_is_refused_with_its_place(record, words):
    with pytest.raises(BadRecord) as caught:
        read_record(record)
    assert str(caught.value).startswith(words)


def test_limits_on_length():
    with pytest.raises(BadRecord, match="at most 512 KB"):
        read_record(CLEAN.ljust(MAX_RECORD_BYTES + 1))
    with pytest.raises(BadRecord, match=f"move {MAX_VERSION + 1} .*can only be given up"):
        read_record(HEAD + "draw " + "undo redo " * MAX_VERSION)
    with pytest.raises(BadRecord, match="too many automatic moves"):
        read_record("Game: freecell\nSeed: 1\n" + "6S-c1* 6S-c2* " * 1001)
