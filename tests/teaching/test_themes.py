"""Each theme, and each way to name a move, on a table that is set by hand."""

import pytest

from app.rules.moves import parse_move
from app.teaching.themes import THEMES, find_theme
from app.teaching.words import cards_in, move_words
from tests.rules.tables import dealt, table
from tests.support.theme_claims import check_theme

FULL_CELLS = {"c1": "KC", "c2": "KD", "c3": "KH"}
TAKEN = {f"t{number}": f"{number - 1}D" for number in range(3, 9)}
TWO_SUITS = "spider suits=2"
# The theme, the table, the move and the better line.
CASES = [
    ("sent-up-early", table("klondike", (0, 0, 4), t1="5H", t2="#9D 4S"), "5H-f", "4S-t1"),
    (
        "sent-up-early",
        table("klondike", (0, 0, 0, 5), t1="6D", t2="#9D 4H", w="6S"),
        "6S-f",
        "5S-t1 4H-t1",
    ),
    ("only-place", table("klondike", t1="7C", t2="#9D 6D", w="6H"), "6H-t1", "6D-t1"),
    ("only-place", table("freecell", t1="9C 4H", t2="AD 3S"), "4H-c1", "3S-t1"),
    (
        "last-cell",
        table("freecell", **FULL_CELLS, **TAKEN, t1="9C 4H", t2="AD 8S"),
        "4H-c4",
        "8S-c4",
    ),
    (
        "wasted-space",
        table("klondike", **{f"t{n}": f"{n}C" for n in range(3, 8)}, t2="#9D KH", w="KS"),
        "KS-t1",
        "KH-t1",
    ),
    ("buried-card", table("klondike", (6,), t1="#9D 7C", w="6H"), "6H-t1", "7C-f"),
    (
        "broke-run",
        table(TWO_SUITS, t1="7S1 6S1", t2="7H1", t3="#2S1 4H1", t4="5H1"),
        "6S1-t2",
        "4H1-t4",
    ),
    ("out-of-suit", table(TWO_SUITS, t1="9S1 6S1", t2="7H1", t3="7S1"), "6S1-t2", "6S1-t3"),
    (
        "dealt-too-soon",
        table("spider deal=any", t1="#2S1 6S1", t2="7S1", s="#KS1"),
        "draw",
        "6S1-t2",
    ),
    ("drew-too-soon", table("tripeaks", t19="5C", t20="9C", w="4D", s="#KS"), "draw", "5C-w"),
    (
        "drew-too-soon",
        table("klondike passes=1", t1="9C 6D", t2="7S", w="8H", s="#KS"),
        "draw",
        "6D-t2 8H-t1",
    ),
    ("missed-streak", table("tripeaks", t19="5C", t20="3C", t21="6D", w="4D"), "3C-w", "5C-w"),
    (
        "stranded-card",
        table("pyramid", t1="QC", t2="AD", t28="QD", w="AC", x="QH QS AH AS"),
        "QD+AC",
        "AD+QD",
    ),
    ("wrong-partner", table("pyramid", t22="6C", t23="6D", w="7C"), "7C+6C", "7C+6D"),
    (
        "spent-stock-card",
        table("pyramid", t22="6C", t21="7D", t28="2C", w="7C", s="3C"),
        "7C+6C",
        "draw",
    ),
    ("spent-stock-card", table("pyramid", t22="6C", w="7C", s="6D"), "7C+6D", "draw"),
    (
        "shifted-stock",
        table("klondike draw=3", t1="KC", t2="7S", w="5C QH", s="#9C #6D #4C #3C #2C", redeals=1),
        "QH-t1",
        "draw draw redeal draw draw 6D-t2",
    ),
    ("left-face-down", table("tripeaks", t10="#KC", t19="5C", t22="3C", w="4D"), "3C-w", "5C-w"),
    ("no-hurry", table("klondike", t1="KC", t2="#4D QH", s="#3C"), "QH-t1", "draw"),
    ("no-hurry", table("klondike", t1="KC", w="QH", s="#3C"), "QH-t1", "draw"),
    ("redealt-too-soon", dealt("la-belle-lucie"), "redeal", "AC-f"),
    (
        "dead-place",
        table("gaps", t2="KC", t3="5H", t15="4H", t30="8D", t40="9D"),
        "5H-t16",
        "9D-t31",
    ),
    ("buried-card", table("calculation", t1="4C", t2="KD", s="KH"), "KH-t1", "KH-t2"),
]


@pytest.mark.parametrize(("theme", "history", "move", "better"), CASES)
def test_a_theme_is_found_and_true(theme, history, move, better):
    asked = (history.game, history.position, parse_move(move), [*map(parse_move, better.split())])
    found = find_theme(*asked)
    assert found.theme is THEMES[theme]
    check_theme(*asked, found)


def test_every_theme_has_a_case():
    assert {theme for theme, *_ in CASES} == set(THEMES)


@pytest.mark.parametrize(
    ("history", "move", "better"),
    [
        # Another card would take the Four.
        (table("klondike", (0, 0, 4), t1="5H", t2="#9D 4S", t3="5D"), "5H-f", "4S-t1"),
        # The move is still there after the draw.
        (table("klondike", t1="#9C 6D", t2="7S", w="2H", s="#KS"), "draw", "6D-t2"),
        # The Eight can go on the Nine that the move uncovers.
        (
            table("freecell", **FULL_CELLS, t1="9H 4H", t2="AD 8S", **TAKEN),
            "4H-c4",
            "8S-c4",
        ),
        # It is the same move.
        (table("freecell", t1="9C 4H"), "4H-c1", "4H-c2"),
    ],
)
def test_no_theme_is_said_where_the_move_takes_nothing_away(history, move, better):
    assert not find_theme(history.game, history.position, parse_move(move), [parse_move(better)])


def test_cards_that_look_alike_are_named_by_their_columns():
    history = table("spider", t1="8S1", t2="#9S2 8S2", t5="9S1")
    words = (
        move_words(history.game, history.position, parse_move(m)) for m in ("8S1-t5", "8S2-t7")
    )
    assert [(named, cards_in(named)) for named in words] == [
        ("the 8 of spades in column 1 onto the 9 of spades", ("8S1", "9S1")),
        ("the 8 of spades in column 2 to empty column 7", ("8S2",)),
    ]
