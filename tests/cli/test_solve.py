import json
import os
import pty
import subprocess
import sys
from functools import reduce

import pytest
from click.testing import CliRunner

from app.cli import main
from app.cli.solve import _seeds_in
from app.rules.games import game_for
from app.rules.moves import parse_move


def run(*arguments):
    return CliRunner().invoke(main, ["solve", "--seconds", "600", *arguments])


def test_json_has_one_line_for_each_seed():
    result = run("golf", "1..3", "0052", "-o", "wrap=queens", "--json")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert (result.exit_code, result.stderr) == (0, "")
    assert [line["seed"] for line in lines] == ["1", "2", "3", "52"]
    assert list(lines[0]) == ["seed", "verdict", "moves", "seconds", "states"]
    game = game_for("golf", {"wrap": "queens"})
    for line in lines:
        end = reduce(game.play, map(parse_move, line["moves"]), game.start(line["seed"]))
        assert game.is_won(end) == (line["verdict"] == "winnable")
    assert lines[-1]["verdict"] == "winnable"


def test_plain_output_reads_well():
    lines = run("golf", "1", "52").stdout.splitlines()
    assert lines[0].startswith("Golf 1: unwinnable (")
    assert lines[1].startswith("Golf 52: winnable, ")
    assert lines[-1] == "2 deals: 1 winnable, 1 unwinnable, 0 unknown"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chess", "1"], 'There is no game "chess"'),
        (["golf", "1", "-o", "wrap=maybe"], '"maybe" is not a value'),
        (["golf", "1", "0"], '"0" is not a seed'),
        (["golf", "1", "9..2"], '"9..2" is not a range'),
        (["golf", "1", "1..x"], '"1..x" is not a range'),
        (["golf", "1..2147483648"], '"2147483648" is not a seed'),
    ],
)
def test_bad_input_is_refused_before_any_work(arguments, cause):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf", "soon"])
def test_the_time_must_be_a_positive_number(seconds):
    result = run("golf", "1", "--seconds", seconds)
    assert result.exit_code == 2
    assert "--seconds" in result.stderr


def test_a_range_is_not_listed_in_memory():
    assert _seeds_in("1..2147483647") == range(1, 2**31)


def test_progress_shows_on_a_terminal():
    screen, terminal = pty.openpty()
    command = [sys.executable, "-c", "from app.cli import main; main()", "solve", "golf", "1..2"]
    printed = subprocess.check_output(command, stderr=terminal, text=True)
    shown = os.read(screen, 4096).decode()
    os.close(screen)
    os.close(terminal)
    assert "Deal 2 of 2: 0 winnable" in shown
    assert "Deal 2 of 2" not in printed
