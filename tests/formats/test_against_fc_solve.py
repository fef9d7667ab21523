"""Freecell Solver checks us both ways. Debian has it as freecell-solver-bin."""

import shutil
import subprocess

import pytest

from app.formats.deals import read_deal
from app.formats.records import read_any_record, read_position
from app.formats.standard import line_of_play
from app.formats.text_board import write_board
from app.rules.games import game_for
from app.rules.history import Status
from app.rules.seeds import deck_of

pytestmark = pytest.mark.skipif(not shutil.which("fc-solve"), reason="fc-solve is not installed")
FREECELL = game_for("freecell")
PRESETS = {
    "freecell": "freecell",
    "bakers-game": "bakers_game",
    "eight-off": "eight_off",
    "seahaven": "seahaven",
}


def fc_solve(game, position, *flags):
    command = ["fc-solve", "--game", PRESETS[game.id], "--max-iters", "100000", *flags]
    board = write_board(game, position)
    return subprocess.run(command, input=board, capture_output=True, text=True, check=False).stdout


@pytest.mark.parametrize(
    "number", [1, 617, 11982, 32000, 2**31 - 1, 2**31, 3 * 10**9, 2**32 - 1, 2**32, 2**33 - 1]
)
def test_its_numbered_deals_are_ours(number):
    board = subprocess.check_output(["make-microsoft-freecell-board", str(number)], text=True)
    assert deck_of(read_deal(FREECELL, board)) == deck_of(str(number))


@pytest.mark.parametrize("name", PRESETS)
def test_it_solves_our_boards_and_we_verify_its_solutions(name):
    game, wins = game_for(name), 0
    for seed in map(str, range(1, 11)):
        # In Seahaven, this preset of fc-solve's puts other cards than Kings in a space.
        preset = [] if name == "seahaven" else ["-l", "lg"]
        printed = fc_solve(game, game.start(seed), *preset, "-m", "-snx")
        record = read_any_record(
            f"Game: {name}\nSeed:\n{write_board(game, game.start(seed))}{printed}"
        )
        assert (record.history.status is Status.WON) == ("This game is solveable" in printed)
        wins += record.history.status is Status.WON
    assert wins >= 5


@pytest.mark.parametrize(
    ("name", "flags"),
    [(name, flags) for name in PRESETS for flags in ("-m", "-sam")]
    + [("freecell", "-sam -p -t"), ("bakers-game", "-sam -snx -p")],
)
def test_we_follow_its_solutions_in_words_and_between_its_boards(name, flags):
    game = game_for(name)
    printed = fc_solve(game, game.start("2"), "-l", "lg", *flags.split())
    # With its boards, the text needs no heading: the moves tell FreeCell from Baker's Game.
    heading = f"Game: {name}\nSeed: 2\n" * (flags == "-m")
    history = read_any_record(heading + printed).history
    assert (history.game, history.status) == (game, Status.WON)


def test_it_finds_no_win_in_our_board_of_a_lost_deal():
    assert "I could not solve" in fc_solve(FREECELL, FREECELL.start("781948"), "-m", "-snx")


@pytest.mark.parametrize("flags", [["-p", "-t"], []], ids=["columns", "rows"])
def test_we_read_each_position_that_it_prints(flags):
    position = FREECELL.start("617")
    moves = fc_solve(FREECELL, position, "-l", "lg", "-m", "-snx")
    line = line_of_play(read_any_record(f"Game: freecell\nSeed: 617\n{moves}").log)
    boards = fc_solve(FREECELL, position, "-l", "lg", *flags).split("=" * 20)[1:-1]
    for move, board in zip(line, boards, strict=True):
        position = FREECELL.play(position, move)
        assert read_position(FREECELL, board).position.piles == position.piles, board
