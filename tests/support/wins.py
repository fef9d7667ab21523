"""Known winning records, and winning lines for other deals."""

from functools import cache
from pathlib import Path

from app.rules.games import game_for
from app.rules.record import read_record
from app.solver.outcome import Verdict
from app.solver.search import solve, warm_up

WINS = Path(__file__).parents[1] / "rules" / "wins"


def win_file(game_id):
    return min(WINS.glob(f"{game_id}-[0-9]*.txt"))


@cache
def known_record(game_id):
    return read_record(win_file(game_id).read_text())


def known_win(game_id):
    """A seed, and the moves that win it with default options and autoplay off."""
    record = known_record(game_id)
    return record.seed, [str(entry.action) for entry in record.log[1:]]


def winning_moves(game_id, seed, options=None):
    """With autoplay off. None if the solver finds no win."""
    game = game_for(game_id, options)
    warm_up(game)
    found = solve(game, game.start(seed), seconds=20)
    return list(map(str, found.moves)) if found.verdict is Verdict.WINNABLE else None
