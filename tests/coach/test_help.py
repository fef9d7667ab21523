import json

import pytest
from sqlalchemy import update

from app.coach import jobs
from app.db.tables import hints, reviews
from app.rules.record import read_record
from app.solver.outcome import Verdict
from app.solver.review import Review
from tests.support.client import ok, refusal
from tests.support.reviewing import review_of
from tests.support.server import secret_seed_of
from tests.support.site import hosting
from tests.support.wins import known_win, winning_moves

pytestmark = pytest.mark.usefixtures("golf_seed")
GOOD_START = known_win("golf")[1][:4]
# With these the stock is gone, and most of the tableau is not.
RUIN = ["draw"] * 15


def test_a_hint_is_legal_stored_and_counted(site, ann):
    game = ann.deal("golf")
    hint = ok(ann.ask(game, "hint"))
    assert hint["move"] in game["legal"]
    assert ok(ann.ask(game, "hint"))["move"] == hint["move"]
    after = ann.reload(game)
    assert (after["version"], after["hints"], after["ranked"]) == (0, 2, True)
    assert [row.move for row in site.rows(hints)] == [hint["move"]] * 2
    assert ann.read("/stats")["played"] == 1
    won = ann.win(game)
    assert (len(ann.board()), ann.board(pure=True)) == (1, [])
    refusal(ann.ask(won, "hint"), 409, "game_over")


def test_following_hints_wins_freecell(sqlite_url):
    with hosting(sqlite_url) as site:
        ann = site.visitor()
        game = ann.deal("freecell", seed="617", autoplay="safe")
        while game["status"] == "playing" and game["version"] < 300:
            game = ann.play(game, ok(ann.ask(game, "hint"))["move"])
    assert game["status"] == "won"


@pytest.mark.sqlite_only
def test_a_verdict_unranks_the_game_and_leads_back_to_a_winnable_position(ann):
    game = ann.play(ann.deal("golf"), *GOOD_START)
    fine = {"verdict": "winnable", "last_winnable_version": 4, "undos_back": 0}
    assert ok(ann.ask(game, "verdict")) == fine
    assert ann.reload(game)["ranked"] is False

    game = ann.play(game, *RUIN)
    lost = ok(ann.ask(game, "verdict"))
    assert lost["verdict"] == "unwinnable"
    assert lost["last_winnable_version"] == game["version"] - lost["undos_back"] >= 4
    game = ann.play(game, *["undo"] * lost["undos_back"])
    assert ok(ann.ask(game, "verdict"))["verdict"] == "winnable"

    ann.win(ann.play(game, *["undo"] * lost["last_winnable_version"]))
    assert ann.board() == []
    assert [(row["played"], row["won"]) for row in ann.board(by="win_rate")] == [(1, 0)]


def test_a_review_finds_the_losing_move_and_a_better_line(site, ann, golf_seed):
    played = ["draw", "draw", "undo", "undo", *GOOD_START, *RUIN, "resign"]
    game = ann.play(ann.deal("golf"), *played)
    review = review_of(ann, game)
    losing, verdicts = review["losing_move"], review["verdicts"]
    assert review["deal"] == "winnable"
    assert verdicts[:5] == ["winnable", None, None, None, "winnable"]
    assert set(verdicts[4:losing]) == {"winnable"}
    assert set(verdicts[losing:]) == {"unwinnable"}
    assert review["better_move"] == review["winning_line"][0] != played[losing - 1]
    mended = " ".join(played[: losing - 1] + review["winning_line"])
    assert read_record(f"Game: golf\nSeed: {golf_seed}\n{mended}").history.status == "won"
    assert review["continuation"]["version"] == losing - 1
    assert site.rows(reviews)[0].result


def test_a_review_of_a_game_given_up_too_soon_wins_from_the_deal(ann, golf_seed):
    review = review_of(ann, ann.play(ann.deal("golf"), *GOOD_START, "resign"))
    assert (review["losing_move"], review["continuation"]["version"]) == (None, 4)
    line = " ".join(review["winning_line"])
    assert read_record(f"Game: golf\nSeed: {golf_seed}\n{line}").history.status == "won"


@pytest.mark.sqlite_only
def test_a_winnable_deal_is_secret_and_has_its_own_boards(site, ann, database_url):
    game = ann.deal("golf", winnable=True)
    assert (game["seed"], game["ranked"], game["winnable"]) == (None, True, True)
    won = ann.play(game, *winning_moves("golf", secret_seed_of(database_url, game["id"])))
    assert won["status"] == "won"
    assert (ann.board(), len(ann.board(winnable=True))) == ([], 1)
    refusal(ann.post("/games", json={"game": "golf", "seed": 1, "winnable": True}), 422)


def play_continuation(client, game):
    """Each frame must be what the game that a restart opens does with its move."""
    continuation = review_of(client, game)["continuation"]
    second = ok(client.ask(game, "restart", version=continuation["version"]), 201)
    assert continuation["autoplay"] == second["autoplay"]
    piles = {}
    for frame in continuation["frames"]:
        if frame["move"]:
            before, second = second, client.play(second, frame["move"].split()[0])
            assert second["moves"] - before["moves"] == len(frame["move"].split())
        piles |= frame["piles"]
        assert piles == second["piles"]
    assert second["status"] == "won"


@pytest.mark.sqlite_only
def test_the_continuation_plays_with_autoplay(ann):
    for seed, draw, autoplay in [(11, 1, "safe"), (16, 3, "aces")]:
        game = ann.deal(seed=seed, options={"draw": draw}, autoplay=autoplay)
        play_continuation(ann, ann.play(game, "draw", "draw", "resign"))


@pytest.mark.sqlite_only
def test_a_stored_continuation_is_fitted_to_whoever_asks(site, ann, bob):
    game = ann.play(ann.deal(seed=1, autoplay="off"), "draw", "draw", "resign")
    ok(ann.patch(f"/games/{game['id']}", json={"shared": True}))
    review = review_of(ann, game)
    del review["continuation"]["autoplay"], review["undecided"]
    with site.database.writing() as connection:
        connection.execute(update(reviews).values(result=json.dumps(review)))
    play_continuation(bob, game)
    assert review_of(bob, game)["winning_line"] == review["winning_line"]


@pytest.mark.sqlite_only
def test_an_undecided_review_can_be_asked_for_again_and_never_gets_worse(site, ann, monkeypatch):
    game = ann.play(ann.deal("golf"), *GOOD_START, "resign")

    run = site.services.solvers.run

    def review_with(lost):
        async def too_busy(job, rules, positions, *arguments, **options):
            if job is not jobs.judge_line:
                return await run(job, rules, positions, *arguments, **options)
            unknown = (Verdict.UNKNOWN,) * (len(positions) - lost)
            return Review(unknown + (Verdict.UNWINNABLE,) * lost, None, (), ())

        with monkeypatch.context() as patch:
            if lost is not None:
                patch.setattr(site.services.solvers, "run", too_busy)
            ok(ann.ask(game, "review"), 202)
            return review_of(ann, game)

    assert [review_with(lost)["undecided"] for lost in (0, 1, 0)] == [6, 4, 4]
    decided = review_with(None)
    assert (decided["deal"], decided["undecided"]) == ("winnable", 0)
    assert ok(ann.ask(game, "review")) == decided


def test_a_verdict_says_that_a_deal_never_could_be_won(ann):
    verdict = ok(ann.ask(ann.play(ann.deal("golf", seed=1), "draw"), "verdict"))
    assert (verdict["verdict"], verdict["deal_unwinnable"]) == ("unwinnable", True)
