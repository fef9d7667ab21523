import signal
from contextlib import ExitStack, closing

import pytest

from app.db.database import Database
from app.maintenance.rebuilding import rebuild
from tests.support.client import PASSWORD, Client, ok
from tests.support.commands import patience
from tests.support.crowd import crowd_at
from tests.support.server import QUIET, serving, wait_for


def wait_for_moves(crowd, count):
    goal = crowd.moves + count
    wait_for(lambda: crowd.moves >= goal)


def assert_nothing_lost(server, cookies, answered):
    with Client(server.url, cookies=cookies) as player:
        for game in answered.values():
            stored = player.read(f"/games/{game['id']}/replay", version=game["version"])
            assert (stored["piles"], stored["moves"]) == (game["piles"], game["moves"])
    with closing(Database(server.database)) as database, database.writing() as connection:
        assert rebuild(connection).corrected == 0


@pytest.mark.long
def test_twenty_kills_under_load_lose_no_answered_move(tmp_path):
    with serving(tmp_path) as server:
        # A lost move would also show at once, as a 409 for the move after it.
        with crowd_at(server.url) as crowd:
            for round_number in range(20):
                wait_for_moves(crowd, 15 + round_number)
                server.restart(signal.SIGKILL)
        assert_nothing_lost(server, crowd.cookies, crowd.answered)


def test_a_backup_made_during_play_restores_to_a_server_that_works_and_that_ctrl_c_stops(tmp_path):
    copy = tmp_path / "copy.db"
    with serving(tmp_path / "live") as live, crowd_at(live.url, size=2) as crowd:
        wait_for_moves(crowd, 30)
        before = dict(crowd.answered)
        assert patience("backup", copy, "--database", live.database).exit_code == 0
        wait_for_moves(crowd, 10)
    with serving(tmp_path / "restored", database=f"sqlite:///{copy}") as restored:
        assert_nothing_lost(restored, crowd.cookies, before)
        with Client(restored.url, cookies=crowd.cookies) as player:
            assert player.play(player.deal(), "draw")["version"] == 1
        restored.stop(signal.SIGINT)
    assert (restored.process.returncode, "Aborted" in restored.log) == (0, False)


def test_sigterm_does_not_wait_for_open_streams_and_the_log_holds_no_secret(tmp_path):
    with serving(tmp_path, flags=(*QUIET, "--access-log")) as server, ExitStack() as stack:
        ann = stack.enter_context(Client(server.url))
        account, code = ann.register("Ann"), ok(ann.post("/pairings"), 201)["code"]
        game = ann.deal()
        seed = server.seed_of(game["id"])
        ann.sign_in("Ann", password=[PASSWORD])
        ann.get(f"{server.url}/play/golf?seed={seed}")
        streams = [stack.enter_context(ann.events(f"/games/{game['id']}")) for _ in range(5)]
        assert [next(stream) for stream in streams] == [game] * 5
        server.stop(signal.SIGTERM)
        assert server.process.returncode in (0, -signal.SIGTERM)
        assert [list(stream) for stream in streams] == [[]] * 5
    assert "POST /api/games 201" in server.log
    # Either would mean that the streams had to be cut off after the grace period.
    assert "ERROR" not in server.log
    assert "Traceback" not in server.log
    for secret in (PASSWORD, account["token"], account["recovery_code"], code, seed):
        assert secret not in server.log
