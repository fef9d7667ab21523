import re
from concurrent.futures import ThreadPoolExecutor

from app.contests.races.lobby import COUNTDOWN
from app.play.replay import filmed
from tests.support.client import ok, refusal
from tests.support.racing import game_in, open_race


def test_forty_viewers_of_a_long_replay_have_it_worked_out_once(site, ann, monkeypatch):
    films = []
    monkeypatch.setattr("app.web.api.replays.filmed", lambda *a: films.append(1) or filmed(*a))
    record = "Game: klondike\nSeed: 617\n" + ("draw " * 24 + "redeal ") * 80
    game = ok(ann.post("/records", content=record), 201)
    here = f"/games/{game['id']}"
    ok(ann.patch(here, json={"shared": True}))
    viewer = site.visitor()
    with ThreadPoolExecutor(41) as pool:
        answers = pool.map(viewer.get, [f"{here}/frames"] * 40)
        assert len(ann.read("/account/export")["games"][0]["log"]) == 2001
        ((status, _),) = {(answer.status_code, answer.content) for answer in answers}
    assert (status, len(films)) == (200, 1)
    ann.play(game, "draw")
    assert len(viewer.read(f"{here}/frames")["frames"]) == 2002
    ok(ann.patch(here, json={"shared": False}))
    refusal(viewer.get(f"{here}/frames"), 404)


def test_a_public_game_says_why(site, ann, bob, time):
    def page(game):
        return ann.get(f"{site.url}/games/{game['id']}/replay").text

    private, on_board = (ann.play(ann.deal("golf", seed=s), "draw", "resign") for s in (1, None))
    race = open_race(ann, bob)
    site.keep_winnable_ready("golf")
    ok(ann.post(f"{race}/start"))
    time.passes(COUNTDOWN)
    raced = game_in(race, ann)
    bob.win(game_in(race, bob))
    ann.read(race)
    switch = re.compile("<input ([^>]*)> Anybody with the link can watch")
    states = [set(switch.search(page(game))[1].split()) for game in (private, on_board, raced)]
    assert [{"checked", "disabled"} & state for state in states] == [
        set(),
        *[{"checked", "disabled"}] * 2,
    ]
    assert "cannot be turned off" not in page(private)
    assert "while the game stands on a leaderboard" in page(on_board)
    assert "played in a race is public" in page(raced)
    assert 'data-ending="Race over"' in page(raced)
