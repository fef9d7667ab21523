"""No offline game is lost, doubled or given to another player."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from runpy import run_path

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import event

from app import clock
from app.db.tables import games, high_scores, players, tallies
from app.maintenance.cleanup import IDLE_GUEST_KEPT, clear_away
from app.maintenance.rebuilding import rebuild
from app.offline.uploads import plan_upload
from app.play import dealing
from app.resources import resource_folder
from app.rules.games import stored_game
from app.rules.history import MAX_VERSION
from app.web.api import offline as offline_routes
from app.web.limits import Rate
from tests.support.client import PASSWORD, ok, refusal
from tests.support.offline import OfflineGame
from tests.support.site import hosting
from tests.support.wins import known_win


def logs_of(client):
    ids = [game["id"] for game in client.read("/games")["games"]]
    return sorted(client.get(f"/games/{id_}/record").text.split("\n\n")[1].strip() for id_ in ids)


def assert_rebuilding_changes_nothing(site):
    before = site.rows(tallies)
    with site.database.writing() as connection:
        assert rebuild(connection).corrected == 0
    assert site.rows(tallies) == before


@pytest.mark.sqlite_only
def test_a_won_game_arrives_once_unranked_and_with_its_time(site, ann, time):
    seed, moves = known_win("golf")
    game = OfflineGame.of(ann, game="golf", seed=seed)
    game.kept["hints"] = [0, 0]
    for move in moves:
        time.passes(2 * clock.SECOND)
        game.play(move)
    ended = time.millis
    time.passes(clock.DAY)
    with ThreadPoolExecutor(4) as tabs:
        answers = list(tabs.map(lambda _: game.upload(ann), range(4)))
    assert answers == [{"game": game.shown, "ahead": None}] * 4
    [row] = site.rows(games)
    assert (row.status, row.ranked, row.hints, row.finished_at) == ("won", False, 2, ended)
    assert round(row.millis / clock.SECOND) == 2 * (len(moves) - 1)
    [tally] = site.rows(tallies)
    assert (tally.played, tally.other_played, tally.other_won) == (0, 1, 1)
    assert site.rows(high_scores) == []
    assert_rebuilding_changes_nothing(site)


@pytest.mark.sqlite_only
def test_a_game_goes_on_here_and_there_in_turn(site, ann):
    game = OfflineGame.of(ann)
    game.upload(ann)
    stored = game.play("AD-f", "draw").upload(ann)["game"]
    ann.play(stored, "undo", "undo", "redo")
    answer = game.upload(ann)
    assert answer == ann.read(f"/offline/games/{stored['id']}")
    game.kept |= answer["ahead"]
    assert game.ask("read")["game"] == ann.reload(stored)
    assert game.play("redo", "resign").upload(ann)["game"]["ending"] == "given_up"
    assert logs_of(ann) == ["AD-f draw undo undo redo redo resign"]
    assert_rebuilding_changes_nothing(site)


@pytest.mark.sqlite_only
@pytest.mark.parametrize("elsewhere", ["AD-f", "resign"])
def test_a_game_that_was_continued_in_two_places_is_kept_twice(site, ann, elsewhere):
    game = OfflineGame.of(ann).play("draw")
    ann.play(game.upload(ann)["game"], elsewhere)
    late = deepcopy(game.play("draw"))
    branch = game.upload(ann)["game"]
    # The answer may have been lost, and an older upload may still be on its way.
    assert game.play("undo").upload(ann)["game"]["id"] == branch["id"] != game.shown["id"]
    assert late.upload(ann)["ahead"]["log"] == ["", "draw", "draw", "undo"]
    ann.play(ann.reload(branch), "redo")
    game.play("undo").upload(ann)
    expected = [f"draw {elsewhere}", "draw draw undo redo", "draw draw undo undo"]
    assert logs_of(ann) == sorted(expected)
    parents = [listed["branch_of"] for listed in ann.read("/games")["games"]]
    assert parents == [branch["id"], game.shown["id"], None]
    assert ann.get(f"{site.url}/history").text.count("One copy of a game") == 2
    assert_rebuilding_changes_nothing(site)


@pytest.mark.parametrize("cell", ["c1", "c2"])
def test_a_move_that_is_amended_after_its_upload_splits_nothing(site, ann, cell):
    game = OfflineGame.of(ann, game="freecell", seed="3")
    game.ask("set_autoplay", autoplay="safe")
    card = game.shown["piles"]["t1"][-1]
    late = deepcopy(game.play(f"{card}-c1"))
    assert "*" in game.kept["log"][-1]
    game.upload(ann)
    game.ask("move", move=f"{card}-{cell}", version=0, hold=True, replaces=f"{card}-c1")
    # A move that was made at the server has another time in the copy.
    times = [game.kept["times"][0], game.kept["times"][1] - 300]
    assert game.upload(ann, times=times) == {"game": game.shown, "ahead": None}
    assert_rebuilding_changes_nothing(site)
    if cell == "c1":
        assert late.upload(ann)["ahead"]["log"] == game.kept["log"]
    game.play("undo").upload(ann)
    assert logs_of(ann) == [f"{card}-{cell} undo"]
    assert_rebuilding_changes_nothing(site)


def test_the_branches_of_an_earlier_release_are_marked(site, ann):
    game = OfflineGame.of(ann).play("draw")
    ann.play(game.upload(ann)["game"], "AD-f")
    game.play("draw").upload(ann)
    # The same deal again is no branch.
    OfflineGame.of(ann).play("draw", "undo").upload(ann)
    migration = run_path(str(resource_folder("migrations") / "versions" / "0013_branches.py"))
    with site.database.writing() as connection:
        connection.exec_driver_sql("ALTER TABLE games DROP COLUMN branch_of")
        with Operations.context(MigrationContext.configure(connection)):
            migration["upgrade"]()
    parents = [listed["branch_of"] for listed in ann.read("/games")["games"]]
    assert parents == [None, game.shown["id"], None]


def test_a_known_deal_from_elsewhere_goes_on_in_a_copy(ann, bob):
    stored = ann.deal(seed="28", autoplay="off")
    game = OfflineGame.of(ann)
    game.kept |= ann.read(f"/offline/games/{stored['id']}")["ahead"] | {"continues": stored["id"]}
    assert game.play("draw").upload(ann)["game"]["id"] == stored["id"]
    game.ask("set_autoplay", autoplay="aces")
    assert game.upload(ann)["game"]["autoplay"] == ann.reload(stored)["autoplay"] == "aces"
    moved = ann.post(f"/offline/games/{stored['id']}/moves", json={"move": "undo", "version": 1})
    steps = ann.read(f"/games/{stored['id']}/steps")
    assert ok(moved) == {"game": ann.reload(stored), "entries": ["draw", "undo"], "steps": steps}
    # Naming a game gives no way into another player's, nor the choice of an id.
    key = OfflineGame.of(bob).owner
    for named in (stored["id"], "a" * 14):
        assert game.upload(bob, owner=key, continues=named)["game"]["id"] != named


def test_the_moves_that_a_copy_began_with_are_no_play(site, ann, time):
    def copy_of_a_restart():
        stored = ok(ann.post(f"/games/{original['id']}/restart", json={"version": 1}), 201)
        game = OfflineGame.of(ann)
        game.kept |= ann.read(f"/offline/games/{stored['id']}")["ahead"]
        game.kept["continues"], game.shown = stored["id"], stored
        return game

    original = ann.play(ann.deal(seed="28", autoplay="off"), "draw")
    given_up, continued = copy_of_a_restart(), copy_of_a_restart()
    time.passes(clock.DAY)
    given_up.play("resign").upload(ann)
    continued.play("draw").upload(ann)
    assert [row.started_at for row in site.rows(games)[1:]] == [None, continued.kept["times"][2]]
    assert [tally.other_played for tally in site.rows(tallies)] == [2]


def test_a_link_that_was_dealt_offline_stays_one(site, ann):
    game = OfflineGame.of(ann)
    game.kept = None
    game.ask("deal", game="golf", options="", seed="", autoplay="off", from_link=True)
    stored = game.upload(ann)["game"]["id"]
    assert ann.read(f"/offline/games/{stored}")["ahead"]["from_link"]
    assert "data-from-link" in ann.get(f"{site.url}/games/{stored}").text


def test_only_its_player_can_upload_a_game(site, ann, bob):
    game = OfflineGame.of(ann).play("draw")
    refusal(game.try_upload(bob), 401)
    key = OfflineGame.of(bob).owner
    refusal(game.try_upload(bob), 409, "other_player")
    assert site.rows(games) == []
    stored = game.upload(ann)["game"]
    assert game.play("draw").upload(bob, owner=key)["game"]["id"] != stored["id"]
    assert ann.reload(stored) == stored
    refusal(bob.get(f"/offline/games/{stored['id']}"), 404)


def test_a_ranked_game_is_never_handed_to_a_browser(ann):
    refusal(ann.get(f"/offline/games/{ann.deal()['id']}"), 409, "seed_secret")


def test_only_what_is_new_counts_against_the_rates(sqlite_url):
    with hosting(sqlite_url, rate_limit=True) as site:
        ann, limiter = site.visitor(), site.app.state.limiter
        limiter.charge(Rate.COPIED_MOVES, "127.0.0.1", Rate.COPIED_MOVES.windows[0].amount - 3)
        game = OfflineGame.of(ann).play("draw", "draw")
        for _ in range(3):
            game.upload(ann)
        refusal(game.play("draw").try_upload(ann), 429)


def test_uploads_keep_to_the_limits_on_open_games_and_hints(sqlite_url, monkeypatch):
    monkeypatch.setattr(dealing, "MOST_OPEN_GAMES", 1)
    with hosting(sqlite_url, rate_limit=True) as site:
        ann = site.visitor()
        game = OfflineGame.of(ann).play("draw")
        game.upload(ann, hints=[0] * MAX_VERSION)
        refusal(game.try_upload(ann, hints=[1]), 422, "too_many_hints")
        for change in ({"seed": "29"}, {"log": ["", "AD-f"]}, {"nonce": "a" * 32}):
            refusal(game.try_upload(ann, **change), 429, "too_many_games")
        game.play("draw").upload(ann)
        game.play("resign").upload(ann, seed="29")
        assert [(row.version, row.hints) for row in site.rows(games)] == [(2, MAX_VERSION), (3, 0)]


@pytest.mark.sqlite_only
def test_an_upload_is_a_few_statements_however_long_and_a_repeat_writes_nothing(site, ann):
    game, written = OfflineGame.of(ann, game="freecell", seed="1"), []

    @event.listens_for(site.database._writer, "before_cursor_execute")
    def note(connection, cursor, statement, parameters, context, is_many):
        written.extend([statement] * (len(parameters) if is_many else 1))

    def upload(*moves):
        written.clear()
        game.upload(ann, log=["", *moves], times=[clock.now()] * (len(moves) + 1))
        return written

    for cell in ("c2", "c3"):
        statements = upload("6S-c1", *[f"6S-{cell}", "6S-c1"] * 100)
        assert not any("FROM log" in statement for statement in statements)
        assert 0 < len(statements) < 30
    assert upload("6S-c1", "6S-c3") == []
    assert_rebuilding_changes_nothing(site)


def test_a_move_made_between_the_plan_and_the_write_is_kept(site, ann, monkeypatch):
    game = OfflineGame.of(ann).play("draw")
    waiting = [game.upload(ann)["game"]]

    def plan_and_be_overtaken(*arguments):
        plan = plan_upload(*arguments)
        if waiting:
            ann.play(waiting.pop(), "AD-f")
        return plan

    monkeypatch.setattr(offline_routes, "plan_upload", plan_and_be_overtaken)
    game.play("draw").upload(ann)
    assert logs_of(ann) == ["draw AD-f", "draw draw"]


def test_undo_and_redo_reach_the_steps_that_a_later_upload_replaced(ann):
    game = OfflineGame.of(ann)
    for moves in (["draw"] * 3, ["undo", "undo", "AD-f", "draw"], ["undo"]):
        stored = game.play(*moves).upload(ann)["game"]
    for move in ("redo", "undo", "undo", "undo", "redo", "redo"):
        stored = ann.play(stored, move)
        assert stored["piles"] == game.play(move).shown["piles"]


def test_the_text_of_a_refused_upload_is_not_kept(ann):
    game = OfflineGame.of(ann)
    kept = stored_game.cache_info().currsize
    for spaces in range(3):
        refusal(game.try_upload(ann, options="draw=3" + " " * (spaces + 1), log=["fly"]), 422)
    assert stored_game.cache_info().currsize == kept


@pytest.mark.sqlite_only
@pytest.mark.parametrize("is_brought", [True, False])
def test_a_guests_waiting_games_follow_their_choice_at_signing_in(ann, bob, is_brought):
    bob.register("Bob")
    game = OfflineGame.of(ann).play("draw")
    body = {"name": "Bob", "password": PASSWORD, "bring_guest": is_brought}
    ok(ann.post("/sessions", json=body))
    assert (game.owner in ok(ann.post("/offline", json={}))["player"]["keys"]) == is_brought
    assert game.try_upload(ann).status_code == (200 if is_brought else 409)
    assert logs_of(bob) == ["draw"] * is_brought


def test_a_guest_is_made_only_on_request_and_then_never_cleared_away(site, ann, time):
    assert ok(ann.post("/offline", json={}))["player"] is None
    assert site.rows(players) == []
    game = OfflineGame.of(ann).play("draw")
    time.passes(10 * IDLE_GUEST_KEPT)
    site.run(clear_away(site.database))
    assert game.upload(ann)["game"]["version"] == 1


@pytest.mark.parametrize("error", [-9 * 365 * clock.DAY, clock.DAY])
@pytest.mark.parametrize("is_still_wrong", [True, False])
@pytest.mark.sqlite_only
def test_a_wrong_clock_keeps_the_time_played(site, ann, time, error, is_still_wrong):
    game = OfflineGame.of(ann).play("draw", "draw")
    times = [time.millis + error + gap for gap in (-9000, -8000, -3000)]
    sent_at = time.millis + error * is_still_wrong
    assert game.upload(ann, times=times, sent_at=sent_at)["game"]["seconds"] == 5
    [row] = site.rows(games)
    assert row.moved_at <= time.millis
    assert not is_still_wrong or time.millis - row.moved_at < 4000


@pytest.mark.parametrize(
    ("changes", "status", "cause"),
    [
        ({"log": ["", "7H-t3"]}, 422, "move 1 (7H-t3)"),
        ({"log": ["", "fly"]}, 422, "is not a move"),
        ({"log": ["draw", "draw"]}, 422, "an entry and a time for each version"),
        ({"log": ["AD-f*", "2H-t7*"]}, 422, "an entry and a time for each version"),
        ({"log": ["draw", ""]}, 422, "an entry and a time for each version"),
        ({"log": ["", "draw undo"]}, 422, "is not a move"),
        ({"times": [1]}, 422, "an entry and a time for each version"),
        ({"times": [1, 2**63]}, 422, "times.1"),
        ({"hints": [2]}, 422, "has not reached"),
        ({"game": "snap"}, 422, "There is no game"),
        ({"options": "draw=2"}, 422, "is not a value"),
        ({"seed": "\0"}, 422, "seed"),
        ({"seed": "28\nOptions: draw=3"}, 422, "seed"),
        ({"ranked": True}, 422, "is not a field"),
        ({"rules_version": 2}, 409, "version 2 of the rules"),
        ({"log": ["draw"] * 10_003}, 422, "at most 10002"),
        ({"log": ["draw " * 110_000]}, 413, "at most 512 KB"),
    ],
)
def test_a_bad_upload_is_named_and_stores_nothing(site, ann, changes, status, cause):
    answer = OfflineGame.of(ann).play("draw").try_upload(ann, **changes)
    assert cause in refusal(answer, status)
    assert site.rows(games) == []
