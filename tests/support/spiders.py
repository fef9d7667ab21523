"""Deals of Spider's family, in which moves cost points."""

from itertools import zip_longest

from sqlalchemy import insert

from app.db.tables import winnable_deals
from app.rules.games import game_for
from app.rules.moves import parse_move
from tests.support.wins import known_win

SIMON = "simple-simon"
_COLUMNS = [("KQJT9876", suit) for suit in "CDH"] + [
    *(("KQJT987", "S"), ("65432A", "S")),
    *(("5432A", "C"), ("5432", "D"), ("543", "H"), ("2A", "H"), ("A", "D")),
]
_ROWS = zip_longest(*([rank + suit for rank in ranks] for ranks, suit in _COLUMNS))
SIMON_SEED = " ".join(card for row in _ROWS for card in row if card)
# The first two join runs, and so lower the score; each of the rest removes a suit.
SIMON_WIN = ["5D-t2", "5H-t3", "AD-t2", "2H-t3", "5C-t1", "6S-t4"]


def keep_simon_ready(site):
    with site.database.writing() as connection:
        row = {"game": SIMON, "options": "", "seed": SIMON_SEED}
        connection.execute(insert(winnable_deals), row)


def beside_a_space():
    """Spider moves after which a top card fits just one other card, and an empty column."""
    seed, moves = known_win("spider")
    rules = game_for("spider")
    position = rules.start(seed)
    for made, move in enumerate(moves, 1):
        position = rules.play(position, parse_move(move))
        for pile in rules.sources if position.size("s") else ():
            card = position.top(pile)
            places = [play.move.target for play in rules.card_plays(position, [pile])]
            spaces = [place for place in places if not position.size(place)]
            reach = rules.sources[pile].reach(position, pile)
            if (len(places), len(spaces), reach) == (2, 1, 1) and position.size(pile) > 1:
                return {"seed": seed, "moves": moves[:made], "card": card, "space": spaces[0]}
    raise AssertionError("the win never passes such a position")
