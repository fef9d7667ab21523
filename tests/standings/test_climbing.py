"""The boards of wins, finding a board with players on it, and what a result says."""

import re
from runpy import run_path

import pytest
from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext
from sqlalchemy import delete

from app import clock
from app.db.tables import high_scores
from app.resources import resource_folder
from tests.support.client import ok, refusal
from tests.support.pages import text_of
from tests.support.wins import known_win

WIN = known_win("golf")[1]


def win(player, time, seconds_a_move, detour=(), wait=0, **choices):
    game = player.deal("golf", **choices)
    time.passes(wait)
    for move in (*detour, *WIN):
        time.passes(round(1000 * seconds_a_move))
        game = player.play(game, move)
    return game


def result(player, game):
    return player.read(f"/games/{game['id']}/result")


def test_wins_stand_by_moves_and_by_the_wall_clock(site, ann, bob, time, golf_seed):
    script, loser = site.visitor(), site.visitor()
    studied = win(ann, time, 0.5, wait=10 * clock.MINUTE)
    brisk = win(bob, time, 1, detour=["draw", "undo"])
    instant = win(script, time, 0, wait=clock.MINUTE)
    loser.play(loser.deal("golf"), "draw", "resign")

    def games(**query):
        return [row["game_id"] for row in ann.board(**query)]

    assert games(by="moves") == [instant["id"], studied["id"], brisk["id"]]
    assert games(by="time") == games(by="time", period="today") == [brisk["id"], studied["id"]]
    assert games(by="time", pure=True) == [studied["id"]]
    assert [int(row["seconds"]) for row in ann.board(by="time")] == [51, 624]
    assert "10:24" in text_of(ann, "/leaderboard?game=golf&by=time")

    # An upgrade fills these boards from the games that are stored.
    kept_up = site.rows(high_scores)
    migration = run_path(str(resource_folder("migrations") / "versions" / "0006_rivals.py"))
    with site.database.writing() as connection:
        connection.execute(delete(high_scores).where(high_scores.c.board.contains(": ")))
        with Operations.context(MigrationContext.configure(connection)):
            migration["_fill_boards_of_wins"]()
    assert site.rows(high_scores) == kept_up


def test_the_page_opens_on_the_last_board_or_the_busiest(site, ann, bob):
    def opens_on(visitor, query=""):
        found = visitor.get(f"{site.url}/leaderboard{query}").text
        return re.search(r'<h1>(.*?)</h1>\s*<p class="lead">(.*?)<', found).groups()

    stranger, cat = site.visitor(), site.visitor()
    assert opens_on(stranger)[0] == "Leaderboards"
    for player in (ann, bob):
        player.play(player.deal(options={"draw": "3"}), "draw", "resign")
    bob.play(bob.deal("golf"), "draw", "resign")
    cat.play(cat.deal(), "draw")

    busiest = opens_on(stranger)
    assert (busiest[0], "3" in busiest[1] or "hree" in busiest[1]) == ("Klondike", True)
    assert opens_on(bob)[0] == "Golf"
    assert opens_on(cat) == opens_on(bob, "?game=klondike") == busiest
    assert opens_on(bob, "?game=klondike&option=draw:1") != busiest
    assert re.search(
        r"Other boards with players Klondike .* 2 players", text_of(bob, "/leaderboard")
    )
    overview = stranger.get(f"{site.url}/leaderboard?game=").text
    assert re.findall(r"<h2><a [^>]*>([^<]*)", overview)[:2] == ["Klondike", "Golf"]


@pytest.mark.sqlite_only
def test_a_win_says_what_it_earned(site, ann, bob, time, golf_seed):
    def places(earned):
        return [(p["by"], p["period"], p["rank"], p["by_this_game"]) for p in earned["places"]]

    win(bob, time, 0.5)
    first = result(ann, win(ann, time, 2, detour=["draw", "undo"]))
    assert (first["bests"], first["streak"]) == (["first_win"], 1)
    assert places(first) == [(by, "all", 2, True) for by in ("score", "moves", "time")]
    better = result(ann, win(ann, time, 1))
    assert (better["bests"], better["streak"]) == (["moves", "time"], 2)
    slower = result(ann, win(ann, time, 3))
    assert (slower["bests"], places(slower)) == ([], [("score", "all", 2, False)])
    time.passes(clock.DAY)
    assert places(result(ann, win(ann, time, 3)))[0] == ("score", "today", 1, True)
    unranked = result(ann, win(ann, time, 0, seed="52"))
    assert not any(unranked.values())
    refusal(ann.get(f"/games/{ann.deal()['id']}/result"), 409, "not_finished")


@pytest.mark.sqlite_only
def test_the_fastest_win_is_the_same_one_everywhere(site, ann, time, golf_seed):
    ann.register("Ann")
    looked_long = win(ann, time, 1.001, wait=141_000)
    assert (looked_long["seconds"], result(ann, looked_long)["total_seconds"]) == (48.1, 190.1)
    steady = win(ann, time, 2.001)
    assert (result(ann, steady)["bests"], result(ann, steady)["total_seconds"]) == (["time"], 98.1)
    for beaten in (win(ann, time, 0.5, wait=100_000), win(ann, time, 0)):
        assert result(ann, beaten)["bests"] == []
    assert [(row["game_id"], row["seconds"]) for row in ann.board(by="time")] == [
        (steady["id"], 98.1)
    ]
    assert ann.read("/stats", game="golf")["best_seconds"] == 98.1
    assert ann.read("/players/Ann")["records"]["golf"]["best_seconds"] == 98.1
    assert "Player Total time Score" in text_of(ann, "/leaderboard?game=golf&by=time")
    assert "Moves Play time" in text_of(ann, "/leaderboard?game=golf&by=score")


@pytest.mark.sqlite_only
def test_a_daily_win_is_on_the_profile_and_the_next_is_not_the_first(site, ann, time, golf_seed):
    site.keep_winnable_ready("golf")
    ann.register("Ann")
    ann.win(ok(ann.post("/daily", json={"game": "golf"}), 201))
    profile = text_of(ann, "/players/Ann")
    assert ("Daily deals won 1 of 1" in profile, "No ranked games" in profile) == (True, False)
    assert result(ann, win(ann, time, 1))["bests"] == []


def test_a_loss_says_whether_the_deal_could_be_won(ann, bob):
    for seed, verdict in (("52", "winnable"), ("1", "unwinnable")):
        game = ann.play(ann.deal("golf", seed=seed), "draw", "resign")
        assert ann.read(f"/games/{game['id']}/result/deal") == {"deal": verdict}
    refusal(bob.get(f"/games/{game['id']}/result/deal"), 404)


@pytest.mark.sqlite_only
def test_a_shared_result_and_its_preview_give_nothing_away(site, ann, bob, time, golf_seed):
    site.keep_winnable_ready("golf")
    daily = ann.win(ok(ann.post("/daily", json={"game": "golf"}), 201))
    link = f"{site.url}/daily/golf?day={daily['day']}"
    assert ok(ann.ask(daily, "share"))["text"].endswith(f"49 moves · 0:00\n{link}")
    earned = result(ann, daily)["daily"]
    assert (earned["streak"], earned["rank"]) == (1, 1)
    assert earned["next_game"] not in (None, "golf")
    assert "Streak: 1 day" in text_of(ann, "/")

    game = ann.win(ann.deal("golf"))
    shared = ann.read(f"/games/{game['id']}/share")
    assert (ann.read("/challenges")["sent"], bob.get(shared["url"]).status_code) == ([], 404)
    assert shared == ok(ann.ask(game, "share"))
    assert shared == ok(ann.ask(game, "share"))
    race = ok(ann.post("/races", json={"game": "golf"}), 201)
    for url in (link, shared["url"], race["url"], f"{site.url}/games/{game['id']}/replay"):
        tags = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', bob.get(url).text))
        assert (tags["url"], "Golf" in tags["title"]) == (url, True)
        assert bob.get(tags["image"]).headers["content-type"] == "image/png"
        words = f"{shared['text'].replace(shared['url'], '')} {tags['title']} {tags['description']}"
        assert not set(words.split()) & set(golf_seed.split())
