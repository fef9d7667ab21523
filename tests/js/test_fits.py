"""What the table looks up while it waits is just what the rules allow."""

import json
import random
import subprocess
from pathlib import Path

from playwright._impl._driver import compute_driver_executable

from app.rules.games import GAMES, every_variant
from app.rules.position import NO_BASE
from app.rules.view import view_of
from app.web.pages.traits import traits_of
from tests.support.wins import known_record


def wander(rules, chance):
    position = rules.start(str(chance.randrange(1, 1000)))
    for _ in range(12):
        if not (plays := rules.plays(position)):
            return
        # Until a base is chosen, the table has the legal moves.
        if position.base != NO_BASE:
            yield position
        position = rules.carry_out(position, chance.choice(plays))


def played(rules, positions):
    views = [view_of(rules, each) for each in positions if not rules.is_over(each)]
    return {"name": repr(rules), "traits": traits_of(rules), "views": views}


def test_in_every_variant_and_along_every_known_win():
    chance = random.Random(1)
    games = [played(rules, wander(rules, chance)) for rules in every_variant()]
    for kind in GAMES:
        history = known_record(kind).history
        positions = [step.position for step in history.line.values()]
        games.append(played(history.game, positions[::5]))
    command = [compute_driver_executable()[0], Path(__file__).with_name("fits.js")]
    subprocess.run(command, input=json.dumps(games), encoding="utf-8", check=True)
