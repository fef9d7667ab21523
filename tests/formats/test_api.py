"""Other programs' formats, through the API."""

from functools import reduce

import pytest

from app.formats.records import read_any_record
from app.formats.text_board import write_board
from app.rules.games import game_for
from app.rules.moves import parse_move
from app.rules.seeds import deck_of
from tests.formats.writing import as_solvitaire, sample
from tests.support.client import ok, refusal

COLUMNS = sample("columns-unwinnable.txt")


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


def test_a_board_is_previewed_dealt_and_imported(ann):
    numbered = ann.deal("freecell", seed="#781,948")
    preview = ok(ann.post("/deals", json={"game": "freecell", "seed": COLUMNS}))
    assert (numbered["seed"], preview["seed"]) == ("781948", " ".join(deck_of("781948")))
    assert ann.deal("freecell", seed=COLUMNS)["piles"] == preview["piles"] == numbered["piles"]
    assert ann.deal("freecell", seed=2**33 - 1)["piles"]["t1"][0] == "TC"
    spider = game_for("spider")
    long_json = as_solvitaire(spider, spider.start("1"))
    assert ann.deal("spider", seed=long_json)["piles"]["t1"][0] == "##"
    wrong = {"game": "freecell", "seed": COLUMNS.replace("2H", "3H")}
    for path in ("/deals", "/games"):
        assert "too often: 3H" in refusal(ann.post(path, json=wrong), 422, "bad_seed")
    assert ok(ann.post("/records", content=sample("digits-dropped.txt")), 201)["version"] == 2
    doubt = ann.post("/records", content=sample("solvitaire.json"))
    refusal(doubt, 422, "which_game")
    assert [game["id"] for game in doubt.json()["games"]] == ["freecell", "bakers-game"]
    chosen = ann.post("/records?game=bakers-game", content=sample("solvitaire.json"))
    assert ok(chosen, 201)["game"] == "bakers-game"


def test_the_solver_answers_for_a_deal_a_record_and_a_board_in_mid_play(ann):
    def solve(seed, game="freecell"):
        return ann.post("/solve", json={"game": game, "seed": seed})

    lost = ok(solve(COLUMNS))
    assert (lost["verdict"], lost["moves"], len(lost["frames"])) == ("unwinnable", [], 1)
    history = read_any_record(sample("standard.txt")).history
    game, position = history.game, history.position
    after_moves, mid_play = (
        ok(solve(sample("standard.txt"), "golf")),
        ok(solve(write_board(game, position))),
    )
    for answer in (after_moves, mid_play):
        assert game.is_won(reduce(game.play, map(parse_move, answer["moves"]), position))
        assert answer["frames"][-1]["score"] == 52
    assert (mid_play["seed"], mid_play["record"]) == (None, None)
    assert read_any_record(after_moves["record"]).history.position == position
    assert "Missing: 2H" in refusal(solve(COLUMNS.replace(" 2H", "")), 422)
    for name, file in [
        ("golf", "golf-top-only"),
        ("black-hole", "hole-top-only"),
        ("spider", "spider-typed"),
    ]:
        assert ok(solve(sample(f"{file}.board"), name))["verdict"] == "winnable"
    assert not ann.cookies


def test_a_game_is_copied_out_once_its_seed_is_public(ann, bob):
    game = ann.deal("freecell")
    path = f"/games/{game['id']}/notation"
    game = ann.play(game, game["legal"][0], "undo", game["legal"][1])
    refusal(ann.get(path), 409)
    game = ann.play(game, "resign")
    refusal(bob.get(f"/games/{ann.deal('freecell', seed=1)['id']}/notation"), 404)
    copied = ann.read(path)
    record = f"Game: freecell\nSeed:\n{copied['board']}{copied['moves']}"
    again = ok(bob.post("/records", content=record), 201)
    assert (again["piles"], again["moves"]) == (game["piles"], 1)
    refusal(ann.get(f"/games/{ann.deal('golf', seed=1)['id']}/notation"), 422, "no_notation")
