"""Puzzles that a new server can have at once, in the games whose own take seconds to find.

starters.txt has records of careless play, each under its theme, and ending with the move that
loses. A server proves one as it does a player's mistake.
"""

import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from sqlalchemy import Connection, select

from app.coach.puzzles.collection import SHARED
from app.coach.puzzles.mistakes import WrongMove, wrong_move
from app.db.tables import puzzles
from app.rules.game import Game
from app.rules.record import read_record


class Starter(NamedTuple):
    game: Game
    theme: str
    wrong: WrongMove


@cache
def all_starters() -> list[Starter]:
    found = []
    text = files(__package__).joinpath("starters.txt").read_text()
    for theme, record in re.findall(r"# (.+)\n([^#]+)", text):
        seed, log, history = read_record(record)
        found.append(Starter(history.game, theme, wrong_move(history.game, seed, log)))
    return found


def unused_starters(connection: Connection, kind: str) -> list[Starter]:
    of_game = {each.wrong.record: each for each in all_starters() if each.game.id == kind}
    used = select(puzzles.c.record).where(SHARED, puzzles.c.record.in_(of_game))
    stored = set(connection.scalars(used))
    return [starter for record, starter in of_game.items() if record not in stored]
