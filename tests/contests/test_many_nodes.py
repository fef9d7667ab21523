import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.client import Client, ok, until
from tests.support.racing import game_in, open_race, places, race_now
from tests.support.server import Server, wait_for
from tests.support.wins import winning_moves

pytestmark = pytest.mark.postgres


@pytest.fixture
def nodes(cluster, tmp_path):
    """Two server processes, started together on an empty database."""
    database = cluster.new_database()
    nodes = [Server(tmp_path / name, database) for name in "ab"]
    try:
        for node in nodes:
            node.launch()
        for node in nodes:
            node.wait_until_ready()
        yield nodes
    finally:
        for node in nodes:
            node.stop()


def test_two_nodes_migrate_once_share_the_daily_deal_and_host_one_race(nodes):
    assert sum("Migrated" in node.log for node in nodes) == 1
    with Client(nodes[0].url) as ann, Client(nodes[1].url) as bob:
        with ThreadPoolExecutor() as threads:
            one, other = threads.map(lambda c: c.post("/daily", json={"game": "golf"}), (ann, bob))
        assert ok(one, 201)["piles"] == ok(other, 201)["piles"]

        race = open_race(ann, bob)
        with ann.events(race) as events:
            ok(ann.post(f"{race}/start"))
            until(events, lambda seen: seen["status"] == "running")
            game = game_in(race, bob)
            *most, last = winning_moves("golf", nodes[1].seed_of(game["id"]))
            game = bob.play(game, *most)
            assert (
                until(events, lambda seen: seen["players"][1]["score"] == 34)["status"] == "running"
            )
            bob.play(game, last)
            assert places(until(events, lambda seen: seen["status"] == "finished")) == [2, 1]


def test_people_at_two_nodes_meet_and_a_race_with_a_bot_survives_a_restart(nodes):
    def bot_of(race):
        return race["players"][1]

    with Client(nodes[0].url) as ann, Client(nodes[1].url) as bob, Client(nodes[0].url) as cat:
        with ThreadPoolExecutor() as threads:
            one, other = threads.map(race_now, (ann, bob))
        alone = race_now(cat, game="tripeaks")
        assert one == other != alone
        with cat.events(alone) as events:
            before = until(events, lambda seen: seen["game_id"] and bot_of(seen)["moves"])
        assert [player["bot"] for player in bob.read(one)["players"]] == [False, False]
        for node in nodes:
            node.stop(signal.SIGKILL)
        nodes[0].start()
        wait_for(lambda: bot_of(cat.read(alone))["moves"] > bot_of(before)["moves"])
        cat.play(game_in(alone, cat), "resign")
        result = cat.read(alone)
        assert result["status"] == "finished"
        assert cat.reload({"id": bot_of(result)["game_id"]})["moves"] == bot_of(result)["moves"] > 1
