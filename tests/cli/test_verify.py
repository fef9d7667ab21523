import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from app.cli import main
from tests.formats.writing import SAMPLES

WIN = Path(__file__).parents[1] / "rules" / "wins" / "klondike-28.txt"
HEAD = "Game: klondike\nSeed: 28\n"


def verify(*arguments, stdin=None):
    return CliRunner().invoke(main, ["verify", *map(str, arguments)], input=stdin)


def test_a_win_is_told_in_one_line():
    result = verify(WIN)
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout == "Klondike: won, score 455, 120 moves\n"


@pytest.mark.parametrize(
    ("moves", "status"), [("AD-f draw undo", "playing"), ("AD-f draw resign", "lost")]
)
def test_json_from_standard_input(moves, status):
    result = verify("-", "--json", stdin=(HEAD + moves).encode("utf-16"))
    expected = {"game": "klondike", "status": status, "score": 15, "moves": 2}
    assert (result.exit_code, json.loads(result.stdout)) == (0, expected)


@pytest.mark.parametrize(
    ("record", "words"),
    [
        (HEAD + "draw 2H-t1", "Line 3, move 2 (2H-t1): The 2 of hearts needs a black 3."),
        ("", "is empty"),
        (b"\x00\x01\x02 binary", "not text"),
        (HEAD + " " * 600_000, "at most 512 KB"),
    ],
    ids=["illegal", "empty", "binary", "long"],
)
def test_a_bad_record_exits_1_with_one_line_on_stderr(record, words):
    result = verify("-", "--json", stdin=record)
    assert (result.exit_code, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert words in line


@pytest.mark.parametrize("name", ["missing.txt", "."])
def test_an_unreadable_file_exits_1(tmp_path, name):
    result = verify(tmp_path / name)
    [line] = result.stderr.splitlines()
    assert (result.exit_code, line.startswith("patience: Cannot read")) == (1, True)


@pytest.mark.parametrize("arguments", [(), (WIN, "--jason"), (WIN, WIN)])
def test_wrong_usage_exits_2(arguments):
    assert verify(*arguments).exit_code == 2


def test_it_says_which_game_it_assumed():
    result = verify(SAMPLES / "pysol-yukon.board")
    assert (result.exit_code, result.stdout) == (0, "Yukon: playing, score 0, 0 moves\n")
    assert "Assumed Yukon, but the board also fits Russian" in result.stderr
    assert verify(SAMPLES / "golf.board").stderr == ""


def test_the_installed_command_reads_a_pipe():
    command = [Path(sys.executable).with_name("patience"), "verify", "-", "--json"]
    done = subprocess.run(command, input=WIN.read_bytes(), capture_output=True, check=True)
    assert json.loads(done.stdout)["status"] == "won"
