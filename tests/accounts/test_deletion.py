from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from app import clock
from app.accounts.deletion import NAMELESS, erase_player
from app.accounts.pairing import offer_pairing
from app.cli import main
from app.coach.puzzles.mistakes import keep_own_puzzles
from app.contests.challenges.challenges import send_challenge
from app.contests.races.lobby import COUNTDOWN
from app.db.tables import (
    games,
    high_scores,
    metadata,
    puzzle_sources,
    puzzles,
    reviews,
    tallies,
    win_rates,
)
from app.errors import Refusal
from app.maintenance.cleanup import IDLE_GUEST_KEPT, clear_away
from app.maintenance.rebuilding import rebuild
from app.play.stored import games_where
from app.players.identity import player_with_token
from tests.support.client import PASSWORD, ok, refusal
from tests.support.puzzles import composed
from tests.support.racing import game_in, open_race


def running_race(site, time, host, *rivals):
    race = open_race(host, *rivals)
    site.keep_winnable_ready("golf")
    ok(host.post(f"{race}/start"))
    time.passes(COUNTDOWN)
    return race


def results(client, race):
    return [(player["name"], player["place"]) for player in client.read(race)["players"]]


def assert_rebuilding_changes_nothing(site):
    before = [site.rows(table) for table in (high_scores, win_rates, tallies)]
    with site.database.writing() as connection:
        assert rebuild(connection).corrected == 0
    assert [site.rows(table) for table in (high_scores, win_rates, tallies)] == before


@pytest.mark.sqlite_only
@pytest.mark.parametrize("by_host", [False, True])
def test_others_keep_their_races_and_challenges(site, ann, bob, time, database_url, by_host):
    ann.register("Annabel")
    bob.register("Bob")
    race = running_race(site, time, ann, bob)
    ann.win(game_in(race, ann))
    assert results(bob, race) == [("Annabel", 1), ("Bob", 2)]
    hers, his = (one.play(one.deal("golf"), "draw", "resign") for one in (ann, bob))
    sent, received = (
        f"/challenges/{ok(one.ask(game, 'challenge'), 201)['id']}"
        for one, game in ((ann, hers), (bob, his))
    )
    ann.play(ok(ann.post(f"{received}/accept"), 201), "draw", "resign")
    private = ann.play(ann.deal(), "draw", "resign")
    lobby = open_race(ann, bob)

    if by_host:
        command = ["remove-player", "annabel", "--yes", "--database", database_url]
        assert CliRunner().invoke(main, command).exit_code == 0
    else:
        ok(ann.request("DELETE", "/account", json={"password": PASSWORD}), 204)
    assert results(bob, lobby) == [("Bob", None)]
    assert [row["player"] for row in bob.board()] == ["Bob"]
    assert_rebuilding_changes_nothing(site)
    time.passes(2 * IDLE_GUEST_KEPT)
    site.run(clear_away(site.database))

    assert results(bob, race) == [(NAMELESS, 1), ("Bob", 2)]
    assert "<b>2nd</b> of 2" in bob.get(f"{site.url}/races").text
    assert bob.get(f"{site.url}{race}/replay").text.count('class="screen felt"') == 2
    assert [side["name"] for side in bob.read(received)["answers"]] == [NAMELESS]
    assert bob.read(sent)["sender"]["name"] == NAMELESS
    ok(bob.post(f"{sent}/accept"), 201)
    assert private["id"] not in [row.id for row in site.rows(games)]
    assert "nnabel" not in repr([site.rows(table) for table in metadata.sorted_tables])
    refusal(bob.sign_in(NAMELESS), 401)
    site.visitor().register("Annabel")


def test_a_challenge_keeps_no_puzzle_or_review_of_a_deleted_player(site, ann, bob):
    for player in (ann, bob):
        ok(player.ask(player.play(player.deal("tripeaks"), "draw", "resign"), "challenge"), 201)
    with site.database.writing() as connection:
        his, hers = games_where(connection)
        for game in (his, hers):
            keep_own_puzzles(connection, game, [composed("tripeaks")])
            review = {"game_number": game.number, "claimed_at": 0, "progress": 1}
            connection.execute(reviews.insert(), review)
    ok(ann.delete("/account"), 204)
    with site.database.writing() as connection:
        # A search that was under way.
        keep_own_puzzles(connection, hers, [composed("tripeaks")])
    assert len(site.rows(games)) == 2
    for table in (reviews, puzzles, puzzle_sources):
        assert [row.game_number for row in site.rows(table)] == [his.number]


def test_long_games_are_deleted_a_few_to_a_transaction(site, ann, bob, monkeypatch):
    monkeypatch.setattr("app.accounts.deletion._ROWS_AT_ONCE", 3)
    for player in (ann, ann, ann, bob):
        player.play(player.deal("golf"), "draw", "draw")
    left = []
    monkeypatch.setattr(site.database, "on_change", lambda _: left.append(len(site.rows(games))))
    ok(ann.delete("/account"), 204)
    assert list(dict.fromkeys(left)) == [3, 2, 1]


def test_a_race_goes_on_without_a_deleted_racer(site, ann, bob, time):
    bob.register("Bob")
    race = running_race(site, time, ann, bob)
    ann.play(game_in(race, ann), "draw")
    ok(ann.delete("/account"), 204)
    assert [player["status"] for player in bob.read(race)["players"]] == ["lost", "playing"]
    bob.win(game_in(race, bob))
    assert results(bob, race) == [(NAMELESS, 2), ("Bob", 1)]
    assert_rebuilding_changes_nothing(site)


def test_a_guest_who_raced_the_account_keeps_its_place(site, ann, bob, time):
    ann.register("Ann")
    race = running_race(site, time, ann, bob)
    bob.win(game_in(race, bob))
    before = results(ann, race)
    ok(bob.sign_in("Ann"))
    assert results(ann, race) == before
    assert_rebuilding_changes_nothing(site)


def test_a_challenge_outlasts_its_idle_sender(site, ann, bob, time):
    challenge = ok(ann.ask(ann.play(ann.deal(), "resign"), "challenge"), 201)
    time.passes(IDLE_GUEST_KEPT + clock.DAY)
    site.run(clear_away(site.database))
    ok(bob.get(f"/challenges/{challenge['id']}"))


@pytest.mark.parametrize("act", ["pair", "challenge"])
def test_what_is_asked_during_a_deletion_is_refused(site, ann, act):
    game = ann.play(ann.deal(), "draw", "resign")
    with site.database.reading() as connection:
        player = player_with_token(connection, ann.cookies["patience"])

    def ask():
        with site.database.writing() as connection:
            if act == "pair":
                offer_pairing(connection, player.device_id)
            else:
                send_challenge(connection, game["id"], player.id)

    with ThreadPoolExecutor(1) as pool:
        with site.database.writing() as connection:
            erase_player(connection, player.id)
            asked = pool.submit(ask)
            with pytest.raises(TimeoutError):
                asked.result(0.2)
        with pytest.raises(Refusal) as refused:
            asked.result()
    assert refused.value.status == (401 if act == "pair" else 404)
