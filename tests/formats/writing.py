"""Positions written as other programs and people write them."""

import json
import random
from pathlib import Path

from app.formats.text_board import write_board
from app.rules.games import every_variant
from app.rules.piles import DISCARD, Role

SAMPLES = Path(__file__).parent / "samples"
# One variant for each way of dealing.
DEALINGS = list({(g.id, g.table.deal, g.table.pack): g for g in every_variant()}.values())


def sample(name):
    return (SAMPLES / name).read_text()


def faces(position):
    """What a position is to a player, who cannot tell twins apart, nor the discards' order."""
    piles = {name: ([c.face for c in p.cards], p.down) for name, p in position.piles.items()}
    if DISCARD in piles:
        piles[DISCARD][0].sort()
    return piles, position.base


def played(game, seed, moves):
    """The position after some seeded moves, with a liking for the foundations."""
    chance, position = random.Random(seed), game.start(str(seed))
    for _ in range(moves):
        if plays := game.plays(position):
            home = [play for play in plays if "-f" in str(play.move)]
            position = game.carry_out(position, chance.choice(home or plays))
    return position


def _parts(game, position):
    lines = write_board(game, position).splitlines()
    headed = [line for line in lines if not line.startswith(":")]
    return headed, [line.split()[1:] for line in lines if line.startswith(":")]


def as_bare_columns(game, position):
    headed, columns = _parts(game, position)
    return "\n".join([line for line in headed if line.split()[1:]] + list(map(" ".join, columns)))


def as_rows(game, position):
    headed, columns = _parts(game, position)
    ruler = [str(number + 1) for number in range(len(columns))]
    depth = max(map(len, columns))
    rows = [[column[row] if column[row:] else "" for column in columns] for row in range(depth)]
    return "\n".join(headed + ["".join(f"{word:5}" for word in row) for row in [ruler, *rows]])


def as_solvitaire(game, position):
    def cards(*names):
        piles = [position.piles[name] for name in names]
        return [
            card[0].replace("T", "10") + (card.suit.lower() if pile.is_down(i) else card.suit)
            for pile in piles
            for i, card in enumerate(pile.cards)
        ]

    deal = {"tableau piles": [cards(name) for name in game.table.tableau.names]}
    keys = {Role.STOCK: "stock", Role.WASTE: "waste", Role.FOUNDATION: "foundations"}
    deal |= {key: cards(*game.table.names(r)) for r, key in keys.items() if game.table.names(r)}
    for role, key in ((Role.CELL, "cells"), (Role.RESERVE, "reserve")):
        if names := game.table.names(role):
            deal[key] = [card for name in names for card in cards(name) or [""]]
    return json.dumps(deal, indent=2)


def as_digits(deck):
    return "".join(f"{card.rank:02}{'CDHS'.index(card.suit) + 1}" for card in deck)
