"""Games that we do not ship, which mix the words of a table in other ways."""

from app.rules.building import ALTERNATE, ANY_SUIT, IN_SUIT
from app.rules.cards import NO_CARD
from app.rules.game import Game
from app.rules.packs import Pack
from app.rules.piles import Role
from app.rules.position import numbered
from app.rules.sources import TOP_CARD, AnyFaceUp, Runs
from app.rules.stocks import ShuffledPackets, ToColumns, ToWaste
from app.rules.table import BaseCard, Goal, Packets, Piles, Rows, Table, suit_foundations
from app.rules.targets import KINGS, Column, Foundation, Pairs, Space

_TWINS = Pack(copies=2, suits="HS")
_HAND = (Piles(Role.STOCK), Piles(Role.WASTE, gives=TOP_CARD))
_TABLES = {
    "twins-come-back": Table(
        (
            *_HAND,
            suit_foundations(_TWINS, gives=TOP_CARD),
            Piles(Role.TABLEAU, 6, Runs(ALTERNATE), Column(ALTERNATE, KINGS)),
        ),
        (Rows(Role.TABLEAU, 6, face_down=4),),
        ToWaste(cards=2, passes=2),
        _TWINS,
    ),
    "deep-cells": Table(
        (
            *_HAND,
            suit_foundations(),
            Piles(Role.CELL, 2, TOP_CARD, Space("Full.", size=2)),
            Piles(Role.RESERVE, 2, TOP_CARD, forced=True),
            Piles(Role.TABLEAU, 5, Runs(IN_SUIT), Column(ANY_SUIT), refilled_from=Role.RESERVE),
        ),
        (BaseCard(0), Rows(Role.RESERVE, 5, face_down=4), Rows(Role.TABLEAU, 5)),
        ToWaste(),
    ),
    "half-dealt": Table(
        (
            Piles(Role.STOCK),
            suit_foundations(),
            Piles(Role.TABLEAU, 6, AnyFaceUp(), Column(ALTERNATE, KINGS)),
        ),
        (Rows(Role.TABLEAU, 7, face_down=3),),
        ToColumns(("t2", "t4", "t6"), needs_filled=True),
    ),
    "shuffled-cells": Table(
        (
            Piles(Role.CELL, 2, TOP_CARD, Space()),
            suit_foundations(),
            Piles(Role.TABLEAU, 11, TOP_CARD, Column(IN_SUIT, NO_CARD)),
        ),
        (Packets(Role.TABLEAU, 5),),
        ShuffledPackets(numbered("t", 11), redeals=2, packet=5),
    ),
    "steps-refilled": Table(
        (
            Piles(Role.STOCK),
            Piles(Role.FOUNDATION, 4, takes=tuple(Foundation(None, step=n) for n in (1, 1, 2, 5))),
            Piles(Role.TABLEAU, 6, Runs(ALTERNATE), Column(ALTERNATE), refilled_from=Role.STOCK),
        ),
        (Rows(Role.TABLEAU, 2),),
    ),
    "paired-columns": Table(
        (
            Piles(Role.STOCK, gives=TOP_CARD),
            Piles(Role.WASTE, gives=TOP_CARD),
            Piles(Role.RESERVE, 1, TOP_CARD, forced=True),
            Piles(Role.TABLEAU, 5, Runs(IN_SUIT), Column(IN_SUIT, KINGS)),
            Piles(Role.DISCARD, takes=Pairs()),
        ),
        (Rows(Role.RESERVE, 3, face_down=2), Rows(Role.TABLEAU, 6, face_down=2)),
        ToWaste(),
        _TWINS,
        Goal.DISCARDED,
    ),
}


class Invented(Game):
    id = name = "invented"

    def declare(self):
        return _TABLES[self.options["table"]]

    def __repr__(self):
        return self.options["table"]


INVENTED = [Invented({"table": name}) for name in _TABLES]
