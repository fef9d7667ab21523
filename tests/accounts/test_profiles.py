"""What others can see of a player."""

from urllib.parse import quote

from app import clock
from app.web.formatting import profile_address
from tests.support.client import PASSWORD, ok, refusal
from tests.support.racing import game_in, open_race, race_now


def page(visitor, site, path):
    return visitor.get(site.url + path)


def test_it_lists_games_from_boards_and_races_and_no_other(site, ann, bob, time, golf_seed):
    ann.register("Ann")
    on_a_board = ann.win(ann.deal("golf"))
    beaten, chosen = (ann.deal("golf", **seed) for seed in ({}, {"seed": "7"}))
    for game in (beaten, chosen):
        ann.play(game, "draw", "resign")
        ok(ann.patch(f"/games/{game['id']}", json={"shared": True}))
    site.keep_winnable_ready("golf")
    daily = ann.win(ok(ann.post("/daily", json={"game": "golf"}), 201))
    site.keep_winnable_ready("golf")
    race = open_race(ann, bob)
    ok(ann.post(f"{race}/start"))
    time.passes(clock.MINUTE)
    raced = ann.play(game_in(race, ann), "draw", "resign")

    profile = bob.read("/players/ann")
    assert [game["id"] for game in profile["games"]] == [on_a_board["id"]]
    record = profile["records"]["golf"]
    assert (record["played"], record["best_streak"], record["best_score"]) == (2, 1, 37)
    assert (profile["name"], profile["ratings"], profile["daily_streak"]) == ("Ann", {}, 1)
    time.passes(13 * clock.HOUR)
    bob.read(race)
    shown = [game["id"] for game in bob.read("/players/Ann")["games"]]
    assert shown == [raced["id"], daily["id"], on_a_board["id"]]
    assert all(site.visitor().reload({"id": game}) for game in shown)


def test_any_name_leads_to_its_player_until_they_hide(site, bob, golf_seed):
    for name in ("a/b?c#d%20<i>", ".."):
        player = site.visitor()
        player.register(name)
        player.play(player.deal("golf"), "draw", "resign")
        link = profile_address(name)
        assert f'href="{link}"' in page(bob, site, "/leaderboard").text
        assert page(bob, site, link).status_code == 200
        assert bob.read(link)["name"] == name

        ok(player.patch("/account/profile", json={"hidden": True}))
        assert link not in page(bob, site, "/leaderboard").text
        assert refusal(bob.get(link), 404) == refusal(bob.get("/players/nobody"), 404)
        assert page(bob, site, link).status_code == 404
        assert player.read(link)["hidden"]
    refusal(bob.get(f"/players/{quote(chr(0))}"), 404)


def test_a_program_is_labelled_and_stands_on_no_board(site, ann, bob, time, golf_seed):
    ann.win(ann.deal("golf"))
    refusal(ann.post("/account/program", json={}), 403, "no_account")
    ann.register("Ann")
    refusal(ann.post("/account/program", json={"password": "guess"}), 403, "wrong_password")
    assert ok(ann.post("/account/program", json={"password": PASSWORD}))["program"]
    ann.win(ann.deal("golf"))
    assert [ann.board(by=by) for by in ("score", "win_rate", "moves")] == [[]] * 3
    assert ann.read("/stats")["won"] == 2
    assert bob.read("/players/Ann")["program"]
    for racer, is_labelled in ((ann, True), (bob, False)):
        site.keep_winnable_ready("golf")
        assert [player["bot"] for player in bob.read(race_now(racer))["players"]] == [is_labelled]
