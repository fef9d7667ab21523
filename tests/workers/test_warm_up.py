import asyncio

from app.maintenance.cleanup import clear_away
from app.rules.games import game_for
from app.workers.warm_up import HintWarmer
from tests.support.site import hosting

GOLF = game_for("golf")


def jobs_after_sitting_down(enabled):
    done = []

    class StandInPool(str):
        async def run(self, job, game, **details):
            done.append((self, game.id, details["background"]))

    async def scenario():
        warmer = HintWarmer(StandInPool("hinter"), StandInPool("compiler"), enabled)
        for _ in range(2):
            for _ in range(40):
                warmer.expect(GOLF)
            await asyncio.sleep(0.01)

    asyncio.run(scenario())
    return done


def test_hints_are_compiled_once_apart_and_loaded_once_for_a_crowd():
    pools = ["compiler", "hinter", "hinter"]
    assert jobs_after_sitting_down(True) == [(pool, "golf", True) for pool in pools]


def test_a_server_without_background_solving_warms_nothing():
    assert jobs_after_sitting_down(False) == []


def test_opening_a_table_warms_its_hints_and_moves_keep_them_warm(sqlite_url, monkeypatch):
    expected, stays = [], []
    with hosting(sqlite_url) as site:
        ann = site.visitor()
        game = ann.deal("golf")
        monkeypatch.setattr(site.services.hint_warmer, "expect", expected.append)
        monkeypatch.setattr(site.services.hinter, "stay", lambda: stays.append(1))
        ann.get(f"{site.url}/games/{game['id']}").raise_for_status()
        site.run(clear_away(site.database))
        assert (expected, stays) == ([GOLF], [])
        ann.play(game, "draw")
        assert stays
