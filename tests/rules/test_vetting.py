"""A declaration is honoured or refused, and never ignored."""

from dataclasses import replace

import pytest

from app.rules.building import ALTERNATE
from app.rules.cards import DECK, KING, OF_RANK, QUEEN
from app.rules.errors import IllegalMove
from app.rules.game import Game
from app.rules.games import game_for
from app.rules.games.penguin import Penguin
from app.rules.moves import parse_move
from app.rules.packs import Pack
from app.rules.piles import Role
from app.rules.sources import TOP_CARD, Runs, Uncovered
from app.rules.stocks import FaceUp, Gathering, ShuffledPackets, Stock, ToColumns, ToWaste
from app.rules.table import (
    BaseCard,
    Discard,
    FirstOfRanks,
    Goal,
    Packets,
    Piles,
    Rows,
    Sink,
    Starters,
)
from app.rules.targets import Column, Foundation, Neighbours, Outranked, Pairs, Place, Space
from app.rules.vetting import BadDeclaration, vet
from tests.rules.tables import table

T, F = Role.TABLEAU, Role.FOUNDATION
FANS = game_for("fan").table.tableau.names
SUITS = tuple(map(Foundation, "CDH"))


def changed(name, role=None, **changes):
    """A game's table, with other fields for itself or for its piles of this role."""
    declared = game_for(name).table
    if role:
        piles = (replace(one, **changes) if one.role is role else one for one in declared.piles)
        changes = {"piles": tuple(piles)}
    return replace(declared, **changes)


FAULTS = [
    (changed("fan", pack=Pack(suits="HH")), "A pack's suits"),
    (changed("fan", piles=(Piles(T), Piles(T))), "one group of piles"),
    (changed("klondike", Role.WASTE, count=2), "cannot be 2 waste piles"),
    (changed("fan", T, count=100), "cannot be 100 tableau piles"),
    (changed("fan", F, takes=SUITS), "one for each foundation"),
    (changed("gaps", T, takes=(Place(),) * 52), "for the whole tableau"),
    (changed("klondike", T, forced=True), "Only a reserve"),
    (changed("stonewall", Role.RESERVE, forced=True), "a stock that can be turned"),
    (changed("florentine", Role.RESERVE, refilled_from=Role.WASTE), "Only the tableau is refilled"),
    (changed("klondike", T, refilled_from=Role.RESERVE), "that the table has"),
    (changed("spider", T, refilled_from=Role.STOCK), "pairs or whole suits"),
    (changed("tripeaks", T, refilled_from=Role.STOCK), "Single places"),
    (changed("klondike", Role.WASTE, gives=Runs(ALTERNATE)), "Runs is no rule for a waste"),
    (changed("freecell", Role.CELL, takes=Pairs()), "Pairs is no rule for a cell"),
    (changed("klondike", Role.STOCK, takes=Space()), "The stock takes no"),
    (changed("pyramid", Role.DISCARD, gives=TOP_CARD), "The discard gives no"),
    (changed("aces-up", Role.DISCARD, takes=Outranked(("t5",))), "a pile that is lacking"),
    (changed("golf", T, gives=Runs(ALTERNATE)), "need a Column"),
    (changed("pyramid", T, gives=Uncovered({"t1": ("t2", "t29")})), "not in the tableau"),
    (changed("pyramid", T, takes=Space()), "overlap take no cards"),
    (changed("fan", T, takes=Column(ALTERNATE, frozenset(DECK[:2]))), "or one rank"),
    (changed("freecell", T, gives=TOP_CARD), "by_free_space needs runs"),
    (changed("fan", pack=Pack(2, "HS")), "no suit C"),
    (changed("fan", F, takes=(*SUITS, Foundation("S", size=14))), "up to 13 cards"),
    (changed("fan", F, takes=(*SUITS, Foundation("S", step=2))), "builds in any suit"),
    (changed("penguin", F, takes=Foundation(None)), "needs foundations in suit"),
    (changed("freecell", Role.CELL, takes=Space(size=0)), "at least one card"),
    (changed("freecell", Role.CELL, takes=Space(only_from=T)), "go together"),
    (changed("calculation", Role.STOCK, gives=None), "only_from names piles"),
    (changed("golf", Role.WASTE, takes=Neighbours(True, queen_on_king=False)), "a Queen goes on"),
    (changed("golf", Role.WASTE, gives=TOP_CARD), "built on gives no"),
    (changed("gaps", T, gives=None), "A Place gives"),
    (changed("fan", stock=ToWaste()), "needs a stock pile"),
    (changed("klondike", stock=Stock()), "what the stock pile does"),
    (changed("gypsy", stock=ToWaste()), "needs a waste"),
    (changed("klondike", stock=ToWaste(cards=0)), "at least one card"),
    (changed("klondike", stock=ToWaste(passes=0)), "at least one pass"),
    (changed("golf", stock=ToWaste(passes=2)), "not turned over"),
    (changed("gypsy", stock=FaceUp()), "gives its top card"),
    (changed("gypsy", stock=ToColumns(("t1", "t9"))), "names columns"),
    (changed("pyramid", stock=ToColumns(("t1",))), "deals to columns"),
    (changed("gaps", stock=Gathering(FANS, 1)), "Only ShuffledRows"),
    (changed("fan", stock=Gathering(FANS, 0)), "A packet has"),
    (changed("fan", stock=ShuffledPackets(FANS[1:], 1, 4)), "the whole tableau"),
    (changed("fan", stock=ShuffledPackets(FANS, 0, 3)), "at least one redeal"),
    (changed("fan", stock=ShuffledPackets(FANS, 1, 2)), "hold the whole pack"),
    (changed("yukon", stock=Gathering(FANS[:7], 4)), "face-up cards only"),
    (changed("klondike", deal=(Rows(Role.STOCK),)), "what the deal leaves"),
    (changed("klondike", deal=(Rows(Role.CELL),)), "there is none"),
    (changed("klondike", deal=(Rows(F),)), "only its starter"),
    (changed("fan", deal=(Packets(T, 3), Packets(T, 1))), "No card is left"),
    (changed("fan", deal=(Rows(T, 3),)), "more cards than the pack"),
    (changed("fan", deal=(Rows(T, 2),)), "leaves cards"),
    (changed("klondike", deal=(Rows(T, (1,) * 8),)), "too many tableau piles"),
    (changed("klondike", deal=(Rows(T, 0),)), "at least one card"),
    (changed("klondike", deal=(Rows(T, (2, 2), face_down=1),)), "More cards are face down"),
    (changed("klondike", deal=(Rows(T, 2, face_down=2),)), "turn up the top card of t1"),
    (changed("klondike", deal=(Rows(T), Starters(F, DECK[:4]))), "comes first"),
    (changed("klondike", deal=(Starters(F, DECK[:3]),)), "one for each foundation"),
    (changed("klondike", deal=(Starters(F, DECK[:1] * 4),)), "each card or rank once"),
    (changed("klondike", deal=(Starters(F, DECK[1:5]),)), "another suit"),
    (changed("klondike", deal=(FirstOfRanks(F, (1, 2, 3, 4)),)), "foundations in any suit"),
    (changed("klondike", deal=(Sink(KING), Rows(T))), "comes last"),
    (changed("klondike", deal=(Rows(T), Sink(14))), "no rank 14"),
    (changed("klondike", deal=(Rows(T, 2, face_down=1), Sink(KING))), "cards face up"),
    (changed("klondike", deal=(Rows(T), Discard(KING))), "needs a discard pile"),
    (changed("klondike", deal=(BaseCard(0), BaseCard(1))), "picks out no other cards"),
    (changed("klondike", deal=(BaseCard(0, stays=True),)), "stays only where"),
    (changed("klondike", deal=(Rows(T), BaseCard(6))), "still be in the deck"),
    (changed("klondike", deal=(Rows(T), BaseCard(7, all_suits=True))), "still be in the deck"),
    (changed("scorpion", deal=(BaseCard(0),)), "needs foundations in suit"),
    (changed("seahaven", deal=(Rows(T, 5), Rows(Role.CELL, (2,)))), "more cards than it holds"),
    (changed("golf", deal=(Rows(T, 5),)), "is dealt a card"),
    (changed("pyramid", deal=(Rows(T, (2,)),)), "a place for one card"),
    (changed("gaps", deal=(Rows(T),)), "wrong number of cards"),
    (changed("poker", goal=Goal.FOUNDATIONS), "HANDS_PASSED go together"),
    (changed("fan", goal=Goal.ROWS_IN_ORDER), "ROWS_IN_ORDER go together"),
    (changed("spider", goal=Goal.FOUNDATIONS), "hold just the pack"),
    (changed("scorpion", goal=Goal.RUNS_REMOVED), "needs a foundation"),
    (changed("fan", goal=Goal.RUNS_REMOVED), "neither give nor take"),
    (changed("fan", goal=Goal.SUITS_IN_PLACE), "a column to be built in"),
    (changed("aces-up", goal=Goal.TABLEAU_CLEARED), "is dealt once"),
    (changed("golf", goal=Goal.DISCARDED), "needs a discard"),
]


@pytest.mark.parametrize(("declared", "fault"), FAULTS, ids=[fault for _, fault in FAULTS])
def test_a_part_that_play_would_ignore_is_refused(declared, fault):
    with pytest.raises(BadDeclaration, match=fault):
        vet(declared)


def game_with(declared):
    return type("Invented", (Game,), {"declare": lambda _: declared})({})


def test_a_game_is_vetted_when_it_is_made():
    with pytest.raises(BadDeclaration, match="needs a waste"):
        game_with(changed("gypsy", stock=ToWaste()))
    with pytest.raises(BadDeclaration, match="aces_go_up"):
        type("Invented", (Penguin,), {"aces_go_up": True})({})


def test_a_space_for_queens_takes_one_and_says_so():
    game = game_with(changed("fan", T, takes=Column(ALTERNATE, OF_RANK[QUEEN])))
    position = table("fan", t1="KH", t2="QH").position
    assert game.play(position, parse_move("QH-t3")).top("t3") == "QH"
    with pytest.raises(IllegalMove, match=r"Only a Queen can go in an empty column\."):
        game.play(position, parse_move("KH-t3"))


@pytest.mark.parametrize(("spare", "card"), [(Role.WASTE, "5C"), (Role.STOCK, "6C")])
def test_a_column_is_refilled_from_the_waste_or_the_stock(spare, card):
    game = game_with(changed("westcliff", T, refilled_from=spare))
    position = table("westcliff", t1="AH", w="5C", s="#7C #6C").position
    assert game.play(position, parse_move("AH-f")).piles["t1"] == ((card,), 0)
