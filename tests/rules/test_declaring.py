"""Declaring a game, and what stays as it was when one changes."""

import pytest

from app.rules.cards import DECK
from app.rules.errors import MalformedSeed
from app.rules.explain import why_no_move
from app.rules.game import Game
from app.rules.games import GAMES, game_for
from app.rules.games.klondike import Klondike
from app.rules.history import Entry
from app.rules.options import Option
from app.rules.packs import TWO_PACKS
from app.rules.record import write_record
from app.rules.seeds import deck_of, parse_seed
from tests.rules.tables import table, variant

FACES = " ".join(DECK * 2)
NUMBERED = " ".join(TWO_PACKS.cards)


def test_every_game_says_all_its_rules_in_its_table():
    assert all(game_for(name).is_declared for name in GAMES)


@pytest.mark.parametrize(
    ("name", "board"),
    [
        ("klondike draw=3", "klondike 3 unlimited standard"),
        ("freecell", "freecell"),
        ("freecell cells=2", "freecell cells=2"),
        ("golf", "golf no"),
        ("pyramid", "pyramid all 3"),
        ("dozen", "dozen any"),
        ("florentine", "florentine 1"),
        ("poker", "poker american"),
        ("canfield", "canfield 3 dealt first"),
        ("tripeaks", "tripeaks yes"),
        ("spider", "spider"),
        ("spider suits=4 deal=any", "spider suits=4 deal=any"),
    ],
)
def test_boards_keep_their_names(name, board):
    assert variant(name).board_name == board


def test_a_new_option_renames_no_board_and_changes_no_record():
    class Extended(Klondike):
        known_options = (
            Option("peek", "Peek", {"no": "No", "yes": "Yes"}),
            *Klondike.known_options,
        )

    old, new = game_for("klondike"), Extended({})
    assert new.board_name == old.board_name != Extended({"peek": "yes"}).board_name
    assert write_record(new, "1", [Entry(None)]) == write_record(old, "1", [Entry(None)])


def test_a_record_of_four_cells_has_no_options():
    assert write_record(game_for("freecell"), "1", []) == "Game: freecell\nSeed: 1\nRules: 1\n\n"


def test_a_game_with_no_table_says_so():
    with pytest.raises(TypeError, match=r"abstract method.*declare"):
        type("Empty", (Game,), {})({})


def test_twins_without_numbers_are_numbered_as_they_come():
    assert parse_seed(FACES, TWO_PACKS) == parse_seed(NUMBERED.lower(), TWO_PACKS) == NUMBERED
    assert deck_of(FACES, TWO_PACKS) == TWO_PACKS.cards


@pytest.mark.parametrize(
    ("name", "seed", "cause"),
    [
        ("forty-thieves", " ".join(DECK), "The seed has 52 cards."),
        ("forty-thieves", f"AC1 {FACES[3:]}", "Give every card of the seed its copy number, or"),
        ("forty-thieves", f"AD {FACES[3:]}", "The seed has AD too often."),
        ("forty-thieves", f"AC2 {NUMBERED[4:]}", "The seed has AC2 too often."),
        ("forty-thieves", f"AC3 {NUMBERED[4:]}", "This game has no AC3."),
        ("spider", FACES, "This game has no AC."),
        ("klondike", NUMBERED, "This game has no AC1."),
    ],
    ids=lambda value: value[:13],
)
def test_a_deck_of_other_cards_is_refused(name, seed, cause):
    with pytest.raises(MalformedSeed) as refusal:
        variant(name).start(seed)
    assert str(refusal.value).startswith(cause)


@pytest.mark.parametrize(
    ("name", "piles", "reason"),
    [
        ("golf", {"t1": "QH", "w": "KC"}, "Nothing goes on a King."),
        ("golf", {"t1": "QH 2C", "w": "JC"}, "The Queen of hearts is covered."),
        ("klondike", {"t1": "QH"}, "The Queen of hearts has nowhere to go: it needs a black King."),
        ("pyramid", {"t1": "QH"}, "The Queen of hearts leaves only with an Ace."),
        ("cruel", {"t1": "QH"}, "The Queen of hearts has nowhere to go: it needs the King of"),
        (
            "freecell cells=1",
            {"t1": "QH JS", "c1": "2C", **{f"t{n}": f"{n}D" for n in range(3, 9)}, "t2": "KS"},
            "That run has 2 cards, and there is only room to move 1.",
        ),
    ],
)
def test_a_card_with_no_move_says_why(name, piles, reason):
    game = table(name, **piles)
    queen = game.position.piles["t1"].cards[0]
    assert why_no_move(game.game, game.position, queen).startswith(reason)
