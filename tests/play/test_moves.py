import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from app import clock
from app.db.tables import log, steps
from app.play.moving import MoveRequest, make_moves
from app.play.turns import Stale
from app.players.codes import token_hash
from app.rules import history
from app.rules.games import GAMES
from app.rules.moves import parse_action
from app.rules.record import read_record
from app.rules.view import shown_piles
from app.web.api.models import Game
from tests.support.client import ok, refusal
from tests.support.wins import known_record, known_win


def test_a_secret_deal_shows_its_shuffled_redeal_only_once_it_is_made(ann):
    dealt = ann.deal("gaps")
    assert (dealt["seed"], dealt["effects"]["redeal"]) == (None, {"shifts": []})
    first = ann.play(dealt, "redeal")
    assert first["piles"] != dealt["piles"]
    again = ann.play(first, "undo", "redeal")
    assert (again["piles"], again["passes_left"], again["undos"]) == (first["piles"], 1, 1)
    last = ann.play(again, "redeal", "resign")
    record = read_record(ann.get(f"/games/{last['id']}/record").text)
    assert shown_piles(record.history.position) == last["piles"]


def test_a_new_game_makes_a_guest_and_keeps_its_seed_secret(ann):
    response = ann.post("/games", json={"game": "klondike", "options": {"draw": 3}})
    game = ok(response, 201)
    assert "HttpOnly" in response.headers["set-cookie"]
    assert game["options"] == {"draw": "3", "passes": "unlimited", "scoring": "standard"}
    assert (game["seed"], game["ranked"], game["version"]) == (None, True, 0)
    assert game["piles"]["s"] == ["##"] * 24
    assert Game.model_validate(game).model_dump(mode="json", exclude_unset=True) == game
    assert ann.play(game, "resign")["seed"].startswith("x")


@pytest.mark.sqlite_only
def test_every_game_can_be_won(ann):
    for kind in GAMES:
        expected = known_record(kind).history
        game = ann.win(ann.deal(kind, seed=known_win(kind)[0]))
        assert (game["score"], game["moves"], game["legal"]) == (expected.score, expected.moves, [])
        assert refusal(ann.try_move(game, "undo"), 422) == "The game is over."


def test_a_move_sent_again_is_applied_once(ann):
    dealt = ann.deal(seed="1")
    first = ann.play(dealt, "draw")
    assert ann.play(dealt, "DRAW") == first == ann.reload(dealt)
    assert first["moves"] == 1


@pytest.mark.parametrize("version", [0, 7])
def test_a_stale_move_gets_the_present_game(ann, version):
    game = ann.play(ann.deal(seed="1"), "draw", "draw")
    answer = ok(ann.try_move(game | {"version": version}, "draw"), 409)
    assert answer["error"]["code"] == "stale_version"
    assert answer["game"] == game


def test_an_illegal_move_says_why_and_changes_nothing(ann):
    game = ann.deal("freecell", seed="1")
    assert (
        refusal(ann.try_move(game, "3D-t1"), 422, "illegal_move")
        == "The 3 of diamonds needs a black 4."
    )
    assert "not a move" in refusal(ann.try_move(game, "fly"), 422, "malformed_move")
    assert ann.reload(game) == game


def test_of_moves_made_at_once_exactly_one_wins(site, ann):
    game = ann.deal("freecell", seed="1")
    devices = [site.visitor(cookies=ann.cookies) for _ in range(8)]
    with ThreadPoolExecutor(8) as threads:
        answers = list(threads.map(lambda d, move: d.try_move(game, move), devices, game["legal"]))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7
    assert [row.version for row in site.rows(log)] == [0, 1]


def test_requests_in_one_batch_each_get_their_own_answer(site, ann):
    game = ann.deal(seed="1")
    sent = [("draw", 0), ("draw", 0), ("undo", 0), ("draw", 1), ("undo", 2), ("undo", 3)]
    me = token_hash(ann.cookies["patience"])
    requests = [MoveRequest(me, game["id"], parse_action(move), at) for move, at in sent]
    with site.database.writing() as connection:
        first, again, stale, *rest = make_moves(connection, requests)
    assert isinstance(stale, Stale)
    assert [g.version for g in (first, again, stale.game, *rest)] == [1, 1, 1, 2, 3, 4]
    assert ann.reload(game)["piles"] == game["piles"]


@pytest.mark.sqlite_only
@pytest.mark.parametrize("kind", ["klondike", "cruel", "pyramid"])
def test_each_version_replays_as_it_was_answered(ann, kind):
    chance = random.Random(kind)
    seen = [ann.deal(kind, seed="5", autoplay="safe")]
    for _ in range(40):
        game = seen[-1]
        back = ["undo"] * game["can_undo"] + ["redo"] * game["can_redo"]
        pool = back if back and chance.random() < 0.4 else game["legal"] or back
        seen.append(ann.play(game, chance.choice(pool)))
    piles = {}
    frames = ann.read(f"/games/{seen[0]['id']}/frames")["frames"]
    for game, frame in zip(seen, frames, strict=True):
        assert ann.read(f"/games/{game['id']}/replay", version=game["version"]) == game
        piles |= frame["piles"]
        assert (piles, frame["score"]) == (game["piles"], game["score"])
    assert "0 to 40" in refusal(ann.get(f"/games/{game['id']}/replay?version=41"), 422)


def test_one_undo_takes_back_the_automatic_moves_too(ann):
    before = ann.play(ann.deal("freecell", seed="1", autoplay="safe"), "3D-c1")
    after = ann.play(before, "2C-c2")
    assert (after["score"], after["moves"], after["version"]) == (3, 5, 2)
    undone = ann.play(after, "undo")
    assert (undone["piles"], undone["score"], undone["undos"]) == (before["piles"], 0, 1)
    redone = ann.play(undone, "redo")
    assert (redone["piles"], redone["moves"]) == (after["piles"], 9)


def test_autoplay_can_be_changed_in_a_game(ann):
    game = ann.deal("freecell", seed="1", autoplay="safe")
    assert ok(ann.patch(f"/games/{game['id']}", json={"autoplay": "off"}))["version"] == 0
    assert ann.play(game, "3D-c1", "2C-c2")["score"] == 0


@pytest.mark.sqlite_only
def test_finish_plays_the_game_out_in_one_version(site, ann):
    seed, moves = known_win("freecell")
    game = ann.deal("freecell", seed=seed)
    refusal(ann.try_move(game, "finish"), 422)
    while not game["can_finish"]:
        game = ann.play(game, moves[game["version"]])
    won = ann.play(game, "finish")
    assert (won["status"], won["version"]) == ("won", game["version"] + 1)
    assert ann.play(game, "finish") == won
    assert site.rows(steps) == []


def test_the_clock_counts_play_and_not_absence(ann, time):
    game = ann.deal(seed="1")
    for pause, seconds in [(clock.HOUR, 0), (5000, 5), (clock.DAY, 65), (59_000, 124)]:
        time.passes(pause)
        game = ann.play(game, "draw")
        assert game["seconds"] == pytest.approx(seconds, abs=0.3)


def test_a_game_at_the_length_limit_can_still_be_given_up(ann, monkeypatch):
    monkeypatch.setattr(history, "MAX_VERSION", 2)
    game = ann.play(ann.deal(seed="1"), "draw", "draw")
    refusal(ann.try_move(game, "draw"), 422, "too_many_moves")
    assert ann.play(game, "resign")["status"] == "lost"
