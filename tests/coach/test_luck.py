"""Luck and skill, as the API, the statistics and the command give them."""

import asyncio
import json
import threading

import pytest
from click.testing import CliRunner
from sqlalchemy import update

from app.cli import main
from app.coach import jobs
from app.coach.review.analysis import stored_themes
from app.db.tables import reviews
from app.rules.games import game_for
from tests.support.client import ok, refusal
from tests.support.reviewing import BLUNDER, review_of
from tests.support.server import wait_for
from tests.support.wins import known_win

RELEASED = ("deal", "losing_move", "better_move", "winning_line", "verdicts", "continuation")


def blunder(client):
    return client.play(client.deal("tripeaks", seed=BLUNDER.seed), *BLUNDER.moves)


@pytest.mark.sqlite_only
def test_first_results_come_with_the_202_and_stand(site, ann, monkeypatch):
    run, seen = site.services.solvers.run, threading.Event()

    async def held_back(job, *arguments, **options):
        while job is jobs.find_mistakes and not seen.is_set():
            await asyncio.sleep(0.01)
        return await run(job, *arguments, **options)

    def early():
        so_far = ok(ann.get(f"/games/{game['id']}/review"), 202)
        return so_far if so_far["chances"] and so_far["deal"] == "winnable" else None

    monkeypatch.setattr(site.services.solvers, "run", held_back)
    game = ann.deal("tripeaks", seed=BLUNDER.seed)
    game = ann.play(game, "draw", "draw", "undo", "undo", *BLUNDER.moves)
    first = wait_for(early, 240)["chances"]
    seen.set()
    review = review_of(ann, game)
    chances = review["chances"]
    assert first[0] is not None
    assert all(one in (None, final) for one, final in zip(first, chances, strict=True))
    assert [at for at, chance in enumerate(chances) if chance is None] == [1, 2, 3]
    worst = review["mistakes"][0]
    assert 0 < worst.pop("drop") <= 1
    theme = "drew-too-soon"
    assert worst == {"version": BLUNDER.version + 4, "better_move": BLUNDER.better, "theme": theme}
    # What is stored has no words, so a reader with a language gets their own: cards as symbols.
    ann.headers["Patience-Language"] = "en"
    assert "King of clubs" in review["notes"][0]["text"]
    assert "K♣" in review_of(ann, game)["notes"][0]["text"]


def test_an_old_review_gains_the_new_fields_and_then_counts_in_the_statistics(site, ann, bob):
    lost, won = blunder(ann), ann.win(ann.deal("golf", seed=known_win("golf")[0]))
    whole = review_of(ann, lost)
    old = {"result": json.dumps({name: whole[name] for name in RELEASED})}
    with site.database.writing() as connection:
        connection.execute(update(reviews).values(old | {"chance": None, "mistakes": None}))
    assert ann.read("/stats")["skill"]["reviewed"] == 0
    assert review_of(ann, lost) == whole

    both = whole, review_of(ann, won)
    mistakes, chosen = sum(len(one["mistakes"]) for one in both), lost["moves"] + won["moves"]
    assert ann.read("/stats")["skill"] == {
        "reviewed": 2,
        "reviewed_won": 1,
        "expected_wins": round(sum(review["chances"][0] for review in both), 3),
        "mistakes_per_game": mistakes / 2,
        "chosen_moves": chosen,
        "mistakes_per_100_moves": round(100 * mistakes / chosen, 2),
    }
    assert ann.read("/stats", game="tripeaks")["skill"]["expected_wins"] == whole["chances"][0]
    assert bob.read("/stats")["skill"]["reviewed"] == 0
    page = ann.get(f"{site.url}/stats").text
    listed = page.partition("Your latest reviewed games")[2]
    assert (lost["id"] in listed, won["id"] in listed) == (True, True)


def test_a_stored_review_with_false_words_keeps_its_verdicts_and_is_told_afresh(site, ann):
    game = blunder(ann)
    whole = review_of(ann, game)
    false = "A winning line does without that move of the 3 of hearts."
    old = {name: whole[name] for name in (*RELEASED, "chances", "cause", "summary")} | {
        "mistakes": [{"version": 3, "better_move": "draw", "drop": 0.13}],
        "notes": [{"version": 3, "text": false}],
        "explanation": false,
    }
    assert stored_themes(json.dumps(old)) == []
    with site.database.writing() as connection:
        connection.execute(update(reviews).values(result=json.dumps(old)))
    exported = ann.read("/account/export")["games"][0]["review"]
    assert (exported["verdicts"], exported["last_win"]) == (old["verdicts"], old["winning_line"])
    assert false not in json.dumps(exported)
    assert review_of(ann, game) == whole
    assert false not in site.rows(reviews)[0].result


def test_hidden_cards_are_shown_only_with_a_review(site, ann, bob):
    game = ann.play(ann.deal("golf", seed=1), "draw")
    path = f"/games/{game['id']}/hidden-cards"
    refusal(ann.get(path), 409, "not_finished")
    ann.play(game, "resign")
    refusal(bob.get(path), 404)
    stock = list(game_for("golf").start("1").piles["s"].cards)
    assert ann.read(path)["piles"] == [{"s": stock}, {"s": stock[:-1]}, {}]

    site.keep_winnable_ready("golf")
    daily = ann.play(ok(ann.post("/daily", json={"game": "golf"}), 201), "resign")
    refusal(ann.get(f"/games/{daily['id']}/hidden-cards"), 409, "seed_secret")


@pytest.mark.sqlite_only
def test_the_command_reviews_a_record_as_the_server_does(ann):
    game = blunder(ann)
    record = ann.get(f"/games/{game['id']}/record").text
    served = review_of(ann, game)
    printed = json.loads(CliRunner().invoke(main, ["review", "-", "--json"], input=record).stdout)
    assert printed.keys() == served.keys()
    for field in ("chances", "mistakes", "cause", "explanation"):
        assert printed[field] == served[field]
    words = CliRunner().invoke(main, ["review", "-"], input=record).stdout
    assert words.startswith(f"TriPeaks: {served['summary']}\n{served['explanation']}\n")
    assert f"Move {BLUNDER.version} was a mistake" in words
    bad = CliRunner().invoke(main, ["review", "-"], input="Game: golf\nSeed: 1\nredeal")
    assert (bad.exit_code, bad.stdout) == (1, "")
    assert "Line 3" in bad.stderr
