import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from app import clock
from app.db.tables import games
from app.play import dealing, log
from tests.accounts.test_deletion import assert_rebuilding_changes_nothing, running_race
from tests.support.client import ok, refusal
from tests.support.racing import game_in
from tests.support.site import hosting

RELEASED = (Path(__file__).parent / "released_export.json").read_text()
KEPT = ("game", "options", "seed", "status", "score", "moves", "undos", "hints", "seconds")
DATES = ("created_at", "played_at")


def export_of(player):
    return player.read("/account/export")


def bring(player, export):
    answer = ok(player.post("/records", content=json.dumps(export)), 201)
    return answer["imported"], answer["skipped"]


def figures(export, *more):
    return [
        [game[name] for name in KEPT + DATES + more] for game in export["games"] if game["seed"]
    ]


@pytest.mark.sqlite_only
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_of_the_first_release_keeps_its_dates_and_times(site, ann, time, encoding):
    newest = ok(ann.post("/records", content=RELEASED.replace("\n", "\r\n").encode(encoding)), 201)
    assert (newest["game"], newest["imported"], newest["ranked"]) == ("klondike", 2, False)
    assert figures(export_of(ann), "log") == figures(json.loads(RELEASED), "log")
    assert [game["seconds"] for game in export_of(ann)["games"]] == [7, 81]
    assert ok(ann.post("/records", content=f"Mine:\n```json\n{RELEASED}```\n"), 201)["skipped"] == 2
    assert (ann.read("/stats")["all_played"], ann.board()) == (0, [])
    assert_rebuilding_changes_nothing(site)
    ann.play(newest, "draw")
    assert ann.read("/stats")["other_played"] == 1


def test_games_come_across_whole_and_only_once(site, ann, bob, time):
    def slowly(game, *moves):
        for pause, move in enumerate(moves, start=1):
            time.passes(25_000 * pause)
            game = ann.play(game, move)

    for _ in range(2):
        slowly(ann.deal("golf", seed=1), "draw", "draw", "undo", "resign")
    slowly(ann.deal("golf"), "draw", "resign")
    ann.deal("golf", seed=2)
    time.passes(clock.HOUR)
    export = export_of(ann)
    assert bring(ann, export) == (0, 4)
    bob.deal()
    with ThreadPoolExecutor(2) as pool:
        assert sum(new for new, _ in pool.map(bring, [bob] * 2, [export] * 2)) == 4
    assert figures(export_of(bob), "log", "times") == figures(export, "log", "times")
    assert bring(ann, export_of(bob)) == (0, 4)
    assert_rebuilding_changes_nothing(site)


@pytest.mark.sqlite_only
def test_a_race_keeps_its_time(site, ann, bob, time):
    race = running_race(site, time, ann, bob)
    time.passes(20_000)
    ann.play(game_in(race, ann), "draw", "draw")
    bob.win(game_in(race, bob))
    ann.read(race)
    other = site.visitor()
    bring(other, export_of(ann))
    assert figures(export_of(other)) == figures(export_of(ann))
    assert export_of(other)["games"][0]["seconds"] > 20
    assert_rebuilding_changes_nothing(site)


def test_a_later_export_brings_a_game_up_to_date_unless_it_was_played_on(ann, bob):
    hers = [ann.play(ann.deal("golf", seed=seed), "draw") for seed in (1, 2)]
    bring(bob, early := export_of(ann))
    second, first = bob.read("/games")["games"]
    bob.play(second, "undo")
    for game in hers:
        ann.play(game, "draw", "resign")
    assert bring(bob, export_of(ann)) == (2, 0)
    assert [bob.reload(game)["last_move"] for game in (first, second)] == ["resign", "undo"]
    assert bring(bob, export_of(ann)) == bring(bob, early) == (0, 2)
    assert len(bob.read("/games")["games"]) == 3


def test_what_was_imported_without_dates_is_there_too(ann, time):
    export = json.loads(RELEASED)
    for _ in range(2):
        ok(ann.post("/records", content=export["games"][0]["record"]), 201)
    assert bring(ann, export) == (1, 1)
    ahead = dict.fromkeys(DATES, "2999-01-01T00:00:00Z") | {"record": "Game: golf\nSeed: 3\ndraw"}
    assert [bring(ann, {"games": [ahead]}) for _ in range(2)] == [(1, 0), (0, 1)]
    assert ann.read("/games")["games"][0]["created_at"].startswith("2030")


def test_at_the_limit_on_open_games_only_finished_ones_come_in(database_url, monkeypatch):
    monkeypatch.setattr(dealing, "MOST_OPEN_GAMES", 2)
    records = [f"Game: golf\nSeed: {n}\n{'draw' if n > 1 else 'resign'}" for n in range(1, 5)]
    with hosting(database_url, rate_limit=True) as site:
        ann = site.visitor()
        export = json.dumps({"games": [{"record": record} for record in records]})
        refusal(ann.post("/records", content=export), 429, "too_many_games")
        assert [row.seed for row in site.rows(games)] == ["4", "3", "1"]
        refusal(ann.post("/records", content=records[1]), 429, "too_many_games")
        ok(ann.post("/records", content=records[0]), 201)


def test_an_import_and_a_restart_pack_their_rows_before_the_write(site, ann, monkeypatch):
    in_writes, write = [], site.database.write

    async def without_packing(operation, *arguments):
        with monkeypatch.context() as patch:
            patch.delattr(log, "pack_rows")
            patch.delattr(log, "pack")
            result = await write(operation, *arguments)
        in_writes.append(len(site.rows(games)))
        return result

    ann.deal()
    monkeypatch.setattr(site.database, "write", without_packing)
    game = ok(ann.post("/records", content=RELEASED), 201)
    ok(ann.ask(game, "restart", version=2), 201)
    assert in_writes == [2, 3, 4]


def test_a_bad_export_stores_nothing_and_says_why(site, ann):
    good, bad = ({"record": f"Game: golf\nSeed: 1\n{move}"} for move in ("draw", "redeal"))
    for text, cause in {
        json.dumps({"games": [good, bad]}): "Game 2 of the export: Line 3",
        json.dumps({"games": [good, good | {"played_at": "May"}]}): 'Game 2 of the export: "played',
        json.dumps({"games": [good | {"hints": 10**9}]}): 'Game 1 of the export: "hints"',
        json.dumps({"games": [good, good]})[:-9]: "not a whole one",
        json.dumps({"games": [{"record": None}]}): "no game to import",
        'Mine:\n{"games": [\n{"record": null},]}': "trailing comma at line 3",
        json.dumps({"games": [good] * 101}): "At most 100",
        '{"games": ' + "[" * 100_000: "not an export",
    }.items():
        assert cause in refusal(ann.post("/records", content=text), 422)
    assert site.rows(games) == []
