"""The engine that browsers run answers as the server does."""

import subprocess
import sys
from random import Random

import pytest

from app.languages.language import language
from app.offline.bundle import python_bundle
from tests.support.client import ok
from tests.support.offline import OfflineGame

TIMELESS = {"id": None, "seconds": None, "clock": None}


@pytest.mark.parametrize("kind", ["klondike", "spider", "pyramid", "poker", "cruel"])
@pytest.mark.sqlite_only
def test_any_play_is_answered_as_by_the_server(ann, kind):
    chance = Random(kind)
    here, there = (
        OfflineGame("", kind, "7", autoplay="safe"),
        ann.deal(kind, seed=7, autoplay="safe"),
    )
    for turn in range(25):
        move = chance.choice([*there["legal"], "undo", "redo", "KS-t1"]) if turn < 24 else "resign"
        answer = ann.try_move(there, move)
        ours = here.ask("move", move=move, version=there["version"])
        if answer.is_success:
            there = answer.json()
        else:
            assert ours == answer.json()
        assert here.shown | TIMELESS == there | TIMELESS
        if turn == 20:
            ours, theirs = here.ask("steps"), ann.read(f"/games/{there['id']}/steps")
            for way in ("past", "future"):
                assert [s["piles"] for s in ours[way]] == [s["piles"] for s in theirs[way]]
            why = ann.read(f"/games/{there['id']}/explanation", card="7H")
            assert here.ask("explain", card="7H") == why
            # As after a reload.
            here.engine = type(here.engine)()


def test_a_move_that_is_sent_again_is_made_once_and_a_stale_one_not_at_all():
    game = OfflineGame("").play("draw")
    assert game.ask("move", move="draw", version=0)["game"]["version"] == 1
    stale = game.ask("move", move="AD-f", version=0)
    assert (stale["error"]["code"], stale["game"]["version"]) == ("stale_version", 1)


def test_a_move_that_could_not_be_stored_is_forgotten():
    game = OfflineGame("")
    stored = game.kept
    game.play("draw")
    game.kept = stored
    assert game.ask("move", move="AD-f", version=0)["kept"]["log"] == ["", "AD-f"]


def test_an_upload_shows_the_same_game(ann, time):
    game = OfflineGame.of(ann, autoplay="safe")
    for move in ("draw", "draw", "undo"):
        time.passes(1500)
        game.play(move)
    assert game.upload(ann)["game"] == game.shown == ok(ann.get(f"/games/{game.shown['id']}"))
    assert game.shown["seconds"] == 3


def test_the_bundle_needs_only_the_standard_library(tmp_path):
    (tmp_path / "bundle.zip").write_bytes(python_bundle(language("en")))
    program = """if True:
        import sys
        sys.path.insert(0, "bundle.zip")
        from app.offline.engine import Engine
        engine = Engine()
        kept = engine.deal("klondike", "draw=1", "28", "off")["kept"]
        hint = engine.hint(kept)
        print(hint["advice"]["move"] in hint["game"]["legal"], hint["game"]["hints"])
    """
    command = [sys.executable, "-I", "-S", "-c", program]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == "True 1\n"
