"""The wheel holds all that the product needs: it serves and plays far from the checkout."""

import re
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from app.languages.language import codes
from tests.support.client import Client, ok
from tests.support.server import serving
from tests.support.wins import known_win

ROOT = Path(__file__).parents[1]


def files_in(folder):
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder) for path in files if "__pycache__" not in path.parts}


@pytest.mark.wheel
def test_the_wheel_serves_a_game(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    python = tmp_path / "venv" / "bin" / "python"
    venv.create(tmp_path / "venv")
    install = [sys.executable, "-m", "pip", "--python", python, "install", wheel]
    subprocess.run([*install, "--no-deps", "--no-compile"], check=True)
    # Libraries are borrowed from here. That doesn't bring the editable install of the checkout.
    (packages,) = tmp_path.glob("venv/lib/*/site-packages")
    (packages / "libraries.pth").write_text(site.getsitepackages()[0])
    where = [python, "-c", "import app; print(app.__file__)"]
    assert subprocess.check_output(where, cwd=tmp_path, text=True).startswith(str(packages))
    assert files_in(ROOT / "app") <= files_in(packages / "app")

    with (
        serving(tmp_path, program=[python.with_name("patience")], cwd=tmp_path) as server,
        Client(server.url) as ann,
    ):
        # Code at a new path is compiled anew, and Poker's player is the smallest.
        game = ann.deal("poker")
        assert ok(ann.ask(game, "hint"))["move"] in game["legal"]
        game = ann.deal("golf", seed=known_win("golf")[0])
        for path in ("/", "/rules/golf", f"/games/{game['id']}"):
            page = ann.get(server.url + path).raise_for_status().text
            for asset in set(re.findall(r'"(/static/[^"#]+)', page)):
                ann.get(server.url + asset).raise_for_status()
        for code in codes():
            assert f'<html lang="{code}"' in ann.get(f"{server.url}/?lang={code}").text
        assert ann.win(game)["score"] == 37
