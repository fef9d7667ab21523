import asyncio
import json

import pytest

from app import clock
from app.coach.puzzles import supply
from app.coach.puzzles.starters import unused_starters
from app.db.tables import games, players, puzzle_sources, puzzle_tries, puzzles, tallies
from app.maintenance.cleanup import clear_away
from app.maintenance.rebuilding import rebuild
from app.rules.record import read_record
from tests.support.client import PASSWORD, ok, refusal
from tests.support.puzzles import add_ready_puzzle, composed, losing_line
from tests.support.reviewing import review_of

KIND = "tripeaks"


@pytest.fixture
def puzzle(site):
    return add_ready_puzzle(site.database, KIND)


def begin(player, **choice):
    return ok(player.post("/puzzles", json=choice), 201)


def move(player, game, text):
    body = {"move": str(text), "version": game["version"]}
    return player.post(f"/puzzles/{game['id']}/moves", json=body)


def play(player, game, moves):
    for text in moves:
        game = ok(move(player, game, text))
    return game


def page(site, player, rest=""):
    return player.get(f"{site.url}/puzzles{rest}").text


def test_first_tries_move_both_ratings_and_later_ones_do_not(site, ann, bob, puzzle):
    (before,) = site.rows(puzzles)
    solved = play(ann, begin(ann), puzzle.solution)
    answer = solved["puzzle"]["answer"]
    assert (solved["status"], answer["solution"]) == ("won", list(map(str, puzzle.solution)))
    assert solved["puzzle"]["player_rating"] == 1200 + answer["change"] > 1200
    assert answer["rating"] < before.rating
    missed = play(bob, begin(bob), losing_line(KIND, puzzle))
    assert (missed["status"], missed["legal"]) == ("lost", [])
    assert missed["puzzle"]["player_rating"] < 1200
    rated = site.rows(puzzles)
    again = play(bob, ok(bob.post(f"/puzzles/{missed['id']}/restart"), 201), puzzle.solution)
    assert (again["status"], again["puzzle"]["rated"]) == ("won", False)
    assert again["puzzle"]["player_rating"] == missed["puzzle"]["player_rating"]
    with site.database.writing() as connection:
        rebuild(connection)
    assert (site.rows(puzzles), rated[0].tries) == (rated, 2)
    assert ann.read(f"/puzzles/{solved['id']}")["puzzle"]["answer"]["change"] == answer["change"]
    assert site.rows(games) == site.rows(tallies) == []


def test_a_shown_rating_and_its_change_add_up(site, ann, puzzle):
    add_ready_puzzle(site.database, KIND)
    play(ann, begin(ann), ["resign"])
    with site.database.writing() as connection:
        connection.execute(puzzle_tries.update().values(rating=1225.4))
        # Such that a win is worth 28.3 points.
        connection.execute(puzzles.update().values(rating=1288.3))
    game = begin(ann)
    solved = play(ann, game, puzzle.solution)
    for shown in (solved["puzzle"], ann.read(f"/puzzles/{game['id']}")["puzzle"]):
        figures = game["puzzle"]["player_rating"], shown["answer"]["change"], shown["player_rating"]
        assert figures == (1225, 29, 1254)


def test_every_card_is_in_sight_and_nothing_else_until_it_is_answered(site, ann, bob, puzzle):
    game, record = begin(ann), composed(KIND).record
    shown = {card for pile in game["piles"].values() for card in pile} | {*game["puzzle"]["stock"]}
    assert len(shown - {"##"}) == 52
    assert (game["seed"], game["can_hint"], game["puzzle"]["answer"]) == (None, False, None)
    assert "Seed" not in ann.get(f"{site.url}/puzzles/{game['id']}").text + json.dumps(game)
    for route in ("", "/record", "/replay", "/review", "/events", "/steps"):
        refusal(ann.get(f"/games/{game['id']}{route}"), 404)
    for route in ("hint", "verdict", "restart", "challenge"):
        refusal(ann.ask(game, route), 404)
    refusal(ann.post(f"/puzzles/{game['id']}/restart"), 409, "not_answered")
    refusal(move(ann, game, "undo"), 422)
    bob.deal()
    refusal(bob.get(f"/puzzles/{game['id']}"), 404)
    refusal(move(bob, game, "resign"), 404)
    assert begin(ann)["id"] == game["id"]
    assert play(ann, game, ["resign"])["puzzle"]["answer"]["record"] == record


def test_a_lost_answer_and_a_second_tab_count_once(site, ann, puzzle):
    game = begin(ann)
    given_up = ok(move(ann, game, "resign"))
    assert ok(move(ann, game, "resign")) == given_up
    assert ok(move(ann, game, puzzle.solution[0]), 409)["game"] == given_up
    refusal(move(ann, given_up, puzzle.solution[0]), 422)
    assert [row.tries for row in site.rows(puzzles)] == [1]


def test_puzzles_near_the_rating_come_first(site, ann):
    for _ in range(10):
        add_ready_puzzle(site.database, KIND)
    with site.database.writing() as connection:
        connection.execute(puzzles.update().values(rating=puzzles.c.number * 200))
    begin(ann)
    assert [row.puzzle for row in site.rows(puzzle_tries)] in ([4], [5], [6], [7], [8])


def test_a_new_server_makes_one_and_the_next_is_another(site, ann):
    assert "Yukon has no puzzles" in refusal(ann.post("/puzzles", json={"game": "yukon"}), 422)
    assert site.rows(players) == []
    for _ in range(2):
        assert play(ann, begin(ann, game="pyramid"), ["resign"])["game"] == "pyramid"
    assert len({row.puzzle for row in site.rows(puzzle_tries)}) == 2


def test_some_are_made_ahead_and_then_the_solver_rests(site, monkeypatch):
    monkeypatch.setattr(supply, "PUZZLE_GAMES", [KIND])
    monkeypatch.setattr(supply, "_UNTRIED", 2)
    monkeypatch.setattr(supply, "_LOOK_AGAIN_SECONDS", 0)

    async def top_up():
        site.services.winnable.at_rest.set()
        for _ in range(8):
            await asyncio.wait_for(site.services.puzzles.top_up(), 600)

    site.run(top_up())
    assert len(site.rows(puzzles)) == 2


def test_a_new_server_has_a_starter_on_the_theme_and_uses_it_once(site, ann):
    first = play(ann, begin(ann, game="freecell", theme="sent-up-early"), ["resign"])
    assert ann.read(f"/puzzles/{first['id']}/answer")["theme"]["id"] == "sent-up-early"
    with site.database.writing() as connection:
        assert "sent-up-early" not in {s.theme for s in unused_starters(connection, "freecell")}


def test_a_reserve_is_made_even_while_deals_are_lacking(site, monkeypatch):
    monkeypatch.setattr(supply, "PUZZLE_GAMES", [KIND])
    monkeypatch.setattr(supply, "_BUSY_PAUSE_SECONDS", 0)

    async def top_up():
        for _ in range(8):
            await site.services.puzzles.top_up()

    site.run(top_up())
    assert len(site.rows(puzzles)) == 2


def test_when_no_new_one_turns_up_an_earlier_one_comes_back_unrated(site, ann, puzzle, monkeypatch):
    async def find_nothing(*arguments):
        pass

    monkeypatch.setattr(site.services.puzzles, "_compose", find_nothing)
    monkeypatch.setattr(supply, "_LONGEST_SEARCH_SECONDS", 0)
    monkeypatch.setattr(supply, "_THEME_SECONDS", 0)
    other_theme = begin(ann, theme="last-cell")
    assert "No puzzle on your theme" in page(site, ann, f"/{other_theme['id']}?theme=last-cell")
    play(ann, other_theme, ["resign"])
    again = begin(ann, game=KIND)["puzzle"]
    assert (again["again"], again["rated"]) == (True, False)
    assert ann.post("/puzzles", json={"game": "golf"}).json()["error"]["code"] == "no_puzzle"


def test_a_theme_is_asked_for_and_the_page_counts_it(site, ann, puzzle):
    for _ in range(3):
        add_ready_puzzle(site.database, KIND)
    with site.database.writing() as connection:
        far_off = {"theme": "missed-streak", "rating": 3000}
        connection.execute(puzzles.update().values(theme=None))
        connection.execute(puzzles.update().filter_by(number=3).values(far_off))
    assert "not a theme" in refusal(ann.post("/puzzles", json={"theme": "luck"}), 422)
    assert "Missed a longer streak" in page(site, ann)
    assert site.rows(players) == []
    solved = play(ann, begin(ann, theme="missed-streak"), puzzle.solution)
    assert [row.puzzle for row in site.rows(puzzle_tries)] == [3]
    for text in ("1 of 1 solved", f"/puzzles/{solved['id']}", "+48", "1248"):
        assert text in page(site, ann)
    assert "Missed a longer streak" not in page(site, ann, "?game=golf")


@pytest.mark.parametrize("is_released", [False, True])
def test_the_answer_and_a_miss_are_lines_to_watch(site, ann, bob, puzzle, is_released):
    if is_released:
        with site.database.writing() as connection:
            connection.execute(puzzles.update().values(theme=None, sequel=""))
    game, wrong = begin(ann), losing_line(KIND, puzzle)
    refusal(ann.get(f"/puzzles/{game['id']}/answer"), 409, "not_answered")
    missed = play(ann, game, wrong)
    refusal(bob.get(f"/puzzles/{game['id']}/answer"), 404)
    explained = ann.read(f"/puzzles/{game['id']}/answer")
    answer, (first, *_) = explained["answer"], explained["miss"]["steps"]
    shown = [step["moves"][0]["move"] for step in answer["steps"]]
    assert shown[: len(puzzle.solution)] == list(map(str, puzzle.solution))
    assert (len(shown) == len(puzzle.solution)) == is_released
    assert answer["start"]["piles"] == game["piles"]
    assert (first["moves"][0]["move"], first["moves"][0]["loses"]) == (wrong[-1], True)
    assert first["then"]["piles"] == missed["piles"]
    again = ok(ann.post(f"/puzzles/{game['id']}/restart"), 201)
    assert ann.read(f"/puzzles/{again['id']}/answer") == explained | {"miss": None}


def test_a_players_own_mistake_comes_first_unrated_and_to_nobody_else(site, ann, bob, puzzle):
    trap, record = composed("freecell")
    text = f"{record} {' '.join(losing_line('freecell', trap))} resign"
    lost = ok(ann.post("/records", content=text), 201)
    assert review_of(ann, lost)["mistakes"]
    assert "Looking through" in page(site, ann)
    assert ok(ann.post("/puzzles/own"))["sources"] == [lost["id"]]
    assert "Looking through" not in page(site, ann)
    refusal(bob.post("/puzzles", json={"source": lost["id"]}), 422, "no_puzzle")
    own = begin(ann)
    assert begin(ann, source=lost["id"]) == own
    assert (own["game"], own["puzzle"]["own"], own["puzzle"]["rated"]) == ("freecell", True, False)
    assert begin(bob)["game"] == KIND
    answered = play(ann, own, ["resign"])["puzzle"]
    assert (answered["player_rating"], answered["answer"]["game_id"]) == (1200, lost["id"])
    assert read_record(answered["answer"]["record"]).history.version == lost["version"] - 2
    assert begin(ann)["game"] == KIND
    ann.register("Ann")
    ok(ann.request("DELETE", "/account", json={"password": PASSWORD}), 204)
    assert [row.game for row in site.rows(puzzles)] == [KIND]
    assert (len(site.rows(puzzle_tries)), site.rows(puzzle_sources)) == (1, [])


def test_a_guest_who_solves_is_kept_and_brings_no_rating_to_an_account(
    site, ann, bob, puzzle, time
):
    ann.register("Ann")
    waiting = begin(ann)
    solved = play(bob, begin(bob), puzzle.solution)
    time.passes(30 * clock.DAY)
    site.run(clear_away(site.database))
    assert bob.read(f"/puzzles/{solved['id']}")["puzzle"]["player_rating"] > 1200
    ok(bob.sign_in("Ann"))
    assert bob.read(f"/puzzles/{solved['id']}")["puzzle"]["player_rating"] == 1200
    assert play(ann, waiting, puzzle.solution)["puzzle"]["answer"]["change"] is None
