"""Getting a race going."""

from app.contests.races.bots.playing import TimedMove
from app.db.tables import racers
from app.rules.games import game_for
from app.rules.history import History
from app.rules.moves import parse_action
from app.rules.serialization import pack
from tests.support.client import ok
from tests.support.server import wait_for
from tests.support.wins import known_win


def open_race(host, *guests, **fields):
    """The path of a Golf race that all of them are in."""
    race = ok(host.post("/races", json={"game": "golf", **fields}), 201)
    for guest in guests:
        ok(guest.post(f"/races/{race['id']}/join"))
    return f"/races/{race['id']}"


def game_in(race, racer):
    return racer.reload({"id": racer.read(race)["game_id"]})


def play_to_a_dead_end(racer, game):
    while not game["stuck"]:
        game = racer.play(game, game["legal"][-1])
    return game


def places(race):
    return [player["place"] for player in race["players"]]


def race_now(racer, **fields):
    return f"/races/{ok(racer.post('/races/quick', json={'game': 'golf', **fields}))['id']}"


def planned(site, racer, race):
    """Waits until a race has been started, and its bots' moves are stored."""
    assert racer.read(race)["starts_at"]
    site.run(site.services.race_scheduler.make_rounds())
    wait_for(lambda: not any(seat.plan_due_at for seat in site.rows(racers)))


def winning_plan(seconds_a_move):
    """A bot's moves on Golf's known winning deal."""
    seed, moves = known_win("golf")
    history, plan = History.deal(game_for("golf"), seed), []
    for number, move in enumerate(moves, start=1):
        history.request(parse_action(move))
        state = (history.status.value, history.score, history.moves, pack(history.position))
        plan.append(TimedMove(1000 * seconds_a_move * number, move, *state))
    return plan


def bots_win(site, monkeypatch, seconds_a_move=2):
    """Bots follow `winning_plan`, and no solver is started for them."""

    async def answer(*question, **limits):
        return winning_plan(seconds_a_move)

    monkeypatch.setattr(site.services.bots, "run", answer)
    monkeypatch.setattr(site.services.hint_warmer, "compile", answer)
