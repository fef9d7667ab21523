"""Boards of games whose deal looks at the cards, or whose redeals are shuffled."""

import re

import pytest

from app.formats.deals import read_deal
from app.formats.records import WhichGame, read_any_record, read_position
from app.formats.text_board import write_board
from app.rules.errors import RulesError
from app.rules.games import game_for
from app.rules.seeds import deck_of
from tests.formats.writing import as_solvitaire, played

GAPS = game_for("gaps")
ROWS = "\n".join(" ".join(deck_of("1")[at : at + 13]) for at in range(0, 52, 13))
WITH_GAPS = re.sub("A[CDHS]", "--", ROWS)


def board(name, seed="1"):
    return write_board(game_for(name), game_for(name).start(seed))


@pytest.mark.parametrize("text", [ROWS, WITH_GAPS, as_solvitaire(GAPS, GAPS.start("1"))])
def test_gaps_is_read_with_its_aces_or_without(text):
    read, dealt = GAPS.start(read_deal(GAPS, text)), GAPS.start("1")
    assert [read.top(name) for name in GAPS.sources] == [dealt.top(name) for name in GAPS.sources]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("gaps", WITH_GAPS.replace("-- ", "", 1), "Write four rows of thirteen places"),
        ("gaps", WITH_GAPS.replace("--", "AS", 1), "This is no new deal of Gaps"),
        (
            "la-belle-lucie",
            write_board(game_for("fan"), played(game_for("fan"), 1, 2)),
            "a board does not say how its redeals will fall",
        ),
        ("calculation", board("calculation").replace("ons: A", "ons: 5"), "cannot lie on the"),
    ],
)
def test_a_wrong_board_is_refused(name, text, cause):
    with pytest.raises(RulesError, match=cause):
        read_position(game_for(name), text)


def test_a_king_that_has_not_sunk_is_no_deal():
    game = game_for("bakers-dozen")
    rows = "\n".join(": " + " ".join(deck_of("1")[column::13]) for column in range(13))
    with pytest.raises(RulesError, match="never deals the cards like this"):
        read_deal(game, rows)


@pytest.mark.parametrize("name", ["scorpion", "forty-thieves", "gaps", "calculation", "penguin"])
def test_a_board_tells_its_game(name):
    assert read_any_record(board(name)).history.game.id == name


def test_a_look_alike_is_told_by_its_moves_or_by_its_name():
    wasp = game_for("wasp")
    assert read_any_record(board("wasp"), "wasp").history.game is wasp
    # Onto the 3 of diamonds, which neither FreeCell nor Baker's Game allows.
    assert read_any_record(board("freecell", "1") + "2H-t6").history.game.id == "streets-and-alleys"
    with pytest.raises(WhichGame) as asked:
        read_any_record(board("fan"))
    assert [game.id for game in asked.value.fitting] == ["fan", "la-belle-lucie"]
