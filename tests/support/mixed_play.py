"""A little of everything that the server stores."""

import random

from app import clock
from app.contests.races.lobby import COUNTDOWN
from tests.support.client import ok
from tests.support.racing import game_in, open_race


def play_a_bit_of_everything(site, time):
    """Needs the `golf_seed` fixture. Answers with the players."""
    chance = random.Random(1)
    ann, bob, guest = site.visitor(), site.visitor(), site.visitor()
    ann.register("Ann")
    for number in range(12):
        time.passes(4 * clock.HOUR)
        player = chance.choice([ann, bob, guest])
        game = player.deal(chance.choice(["klondike", "freecell", "poker"]), autoplay="safe")
        for _ in range(chance.randrange(8)):
            time.passes(chance.choice([900, 90_000]))
            game = player.play(game, chance.choice(game["legal"] + ["undo"] * game["can_undo"]))
        if number % 3:
            player.play(game, "resign")
        if number % 4 == 0:
            ok(player.ask(game, "restart", version=game["version"]), 201)
    ok(guest.sign_in("Ann"))

    won = ann.win(ann.deal("golf"))
    hinted, judged = bob.deal("golf"), bob.deal("golf")
    ok(bob.ask(hinted, "hint"))
    ok(bob.ask(judged, "verdict"))
    bob.win(hinted)
    bob.play(judged, "resign")
    ok(bob.post(f"/challenges/{ok(ann.ask(won, 'challenge'), 201)['id']}/accept"), 201)

    site.keep_winnable_ready("golf")
    ann.play(ok(ann.post("/daily", json={"game": "golf"}), 201), "draw", "resign")
    site.keep_winnable_ready("golf")
    race = open_race(ann, bob)
    ok(ann.post(f"{race}/start"))
    time.passes(COUNTDOWN)
    bob.win(game_in(race, bob))
    return ann, bob
