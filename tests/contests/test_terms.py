"""A contest of a kind that `app/play` has no case for: its terms alone decide."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from app import clock
from app.db.tables import contests
from app.maintenance.rebuilding import rebuild
from app.play.audiences import admit, dismiss
from app.play.contest import Contest
from app.play.contests import end_contest, move_end, open_contest
from app.play.dealing import deal, draft
from app.play.kinds import Kind
from app.players.identity import player_with_token
from app.rules.autoplay import Autoplay
from tests.support.client import ok, refusal
from tests.support.dailies import GOLF, token_of
from tests.support.pages import text_of
from tests.support.site import winning_deck


def id_of(connection, client):
    return player_with_token(connection, token_of(client)).id


@pytest.fixture
def enter(site, time):
    end = clock.now() + clock.DAY
    terms = Contest("round", Kind.CLUB, "c", "class", None, end, end, stops_play=True, one_try=True)

    def enter(client, nickname=None):
        client.deal("golf")
        with site.database.writing() as connection:
            game = draft(id_of(connection, client), GOLF, winning_deck("golf"), Autoplay.OFF)
            game.contest = open_contest(connection, terms)
            admit(connection, "class", game.player_id, nickname)
            deal(connection, game)
        return client.reload({"id": game.id})

    return enter


@pytest.mark.sqlite_only
def test_it_is_secret_until_its_end_and_then_for_its_audience(site, ann, bob, enter):
    cat, stranger = site.visitor(), site.visitor()
    won, begun, untouched = enter(ann, "Annie"), enter(bob), enter(cat)
    assert (ann.win(won)["seed"], bob.play(begun, "draw")["can_hint"]) == (None, False)
    for help in ("hint", "verdict", "way"):
        refusal(bob.ask(begun, help), 403, "no_help")
    for use in ("restart", "challenge"):
        assert "until the round is over" in refusal(ann.ask(won, use), 409, "seed_secret")
    refusal(bob.get(f"/games/{won['id']}"), 404)

    with site.database.writing() as connection:
        assert len(end_contest(connection, "round", clock.now())) == 3
        move_end(connection, "round", clock.now() + clock.DAY)
    seen = [bob.reload(game) for game in (won, begun, untouched)]
    assert [game["outcome"] for game in seen] == ["won", "time_out", "time_out"]
    assert all(game["seed"] and game["contest"]["path"] == "/clubs/c" for game in seen)
    replay = f"/games/{won['id']}/replay"
    assert "Annie" in text_of(bob, replay)
    refusal(stranger.get(f"/games/{won['id']}"), 404)
    with site.database.writing() as connection:
        dismiss(connection, "class", id_of(connection, bob))
        assert rebuild(connection).corrected == 0
    refusal(bob.get(f"/games/{won['id']}"), 404)
    ok(ann.patch(f"/games/{won['id']}", json={"shared": True}))
    assert "Annie" not in text_of(stranger, replay)


def test_play_stops_by_the_clock_which_counts_no_absence(ann, enter, time):
    game = ann.play(enter(ann), "draw")
    time.passes(clock.HOUR)
    game = ann.play(game, "draw")
    assert game["seconds"] == 60
    time.passes(clock.DAY)
    assert refusal(ann.try_move(game, "draw"), 422) == "The round is over."


def test_moves_that_meet_the_end_are_either_in_the_result_or_refused(site, enter):
    players = [site.visitor() for _ in range(4)]
    dealt = [enter(player) for player in players]

    def play_on(player, game):
        while (answer := player.try_move(game, "undo" if game["can_undo"] else "draw")).is_success:
            game = answer.json()
            if game["version"] == 5 and player is players[0]:
                with site.database.writing() as connection:
                    ended.extend(end_contest(connection, "round", clock.now()))
        return game["id"], game["version"] + 1

    ended = []
    with ThreadPoolExecutor() as threads:
        with_the_resignation = dict(threads.map(play_on, players, dealt))
    assert {game.id: game.version for game in ended} == with_the_resignation
    assert len(site.rows(contests)) == 1
