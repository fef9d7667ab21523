"""`patience solve`: say whether deals can be won, and how."""

import gc
import json
import math
import sys
import textwrap
from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import chain
from typing import NamedTuple

import click

from app.cli.files import text_of
from app.cli.parallel import parallel_map
from app.formats.deals import read_deal
from app.formats.records import read_position
from app.rules.errors import BadRecord, MalformedSeed, quoted
from app.rules.game import Game
from app.rules.games import game_for
from app.rules.options import parse_options
from app.rules.position import Position
from app.rules.seeds import LARGEST_NUMBER, deal_number
from app.solver import search
from app.solver.outcome import Solution, Verdict

_CLEAR_LINE = "\r\x1b[K"
# Windows allows a pool no more.
_MOST_JOBS = 61


class _Limits(NamedTuple):
    seconds: float
    quick: bool

    def solve(self, game: Game, position: Position) -> Solution:
        return search.solve(game, position, self.seconds, stop_at_win=False, quick=self.quick)


def _positive(context: click.Context, parameter: click.Parameter, seconds: float) -> float:
    if not 0 < seconds < math.inf:
        raise click.BadParameter("give a number of seconds above 0.")
    return seconds


@click.command()
@click.argument("name", metavar="GAME")
@click.argument("seeds", metavar="[SEED]...", nargs=-1)
@click.option(
    "-o", "--option", "options", metavar="NAME=VALUE", multiple=True, help="A game option."
)
@click.option(
    "--seconds", default=1.0, show_default=True, callback=_positive, help="Time for each seed."
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON line for each seed.")
@click.option("--quick", is_flag=True, help="Print the first win found, without shortening it.")
@click.option(
    "--file",
    metavar="FILE",
    help="Solve a board, in mid-play too, or the end of a record. - is standard input.",
)
@click.option(
    "--jobs",
    default=1,
    type=click.IntRange(1, _MOST_JOBS),
    metavar="N",
    help="Solve so many deals at a time. They are still printed in order.",
)
def solve(
    name: str,
    seeds: tuple[str, ...],
    options: tuple[str, ...],
    seconds: float,
    as_json: bool,
    quick: bool = False,
    file: str | None = None,
    jobs: int = 1,
) -> None:
    """Say whether deals can be won, with every card known.

    A SEED is a deal number, a range such as 1..100, x and 32 hex digits, or a deck or a board in
    quotes.
    """
    if bool(seeds) == (file is not None):
        raise click.UsageError("Give either a SEED or --file.")
    game = game_for(name, parse_options(options))
    limits = _Limits(seconds, quick)
    if file is None:
        _solve_seeds(game, [_seeds_in(text, game) for text in seeds], limits, as_json, jobs)
    else:
        _solve_file(game, bool(options), file, limits, as_json)


def _solve_seeds(
    game: Game, groups: list[Sequence[int | str]], limits: _Limits, as_json: bool, jobs: int
) -> None:
    total = sum(map(len, groups))
    tally = dict.fromkeys(Verdict, 0)
    _prepare(game)
    work = partial(_solve_seed, game.id, game.options, limits)
    seeds = map(str, chain.from_iterable(groups))
    try:
        _show_progress(f"Deal 1 of {total:,}: {_summary(tally)}")
        with closing(parallel_map(work, seeds, min(jobs, total))) as answers:
            for done, (seed, found) in enumerate(answers, start=1):
                tally[found.verdict] += 1
                _show_progress("")
                if as_json:
                    click.echo(_json_line(seed, found))
                else:
                    click.echo(_report(game, seed, found))
                _show_progress(f"Deal {min(done + 1, total):,} of {total:,}: {_summary(tally)}")
    finally:
        _show_progress("")
    if total > 1 and not as_json:
        click.echo(f"{total:,} deals: {_summary(tally)}")


def _solve_seed(
    game_id: str, options: Mapping[str, str], limits: _Limits, seed: str
) -> tuple[str, Solution]:
    game = game_for(game_id, options)
    return seed, limits.solve(game, game.start(seed))


def _solve_file(asked: Game, has_options: bool, file: str, limits: _Limits, as_json: bool) -> None:
    game, position, record = read_position(asked, text_of(file))
    if game.id != asked.id or (has_options and game is not asked):
        raise BadRecord(f"The file is a record of {game}, and not of {asked}.")
    _prepare(game)
    found = limits.solve(game, position)
    seed = record.seed if record else None
    click.echo(_json_line(seed, found) if as_json else _report(game, file, found))


def _prepare(game: Game) -> None:
    _show_progress(f"Preparing to solve {game.name}")
    search.warm_up(game)
    # All that numba has loaded stays, so the collector need not look through it, even at the end.
    gc.freeze()
    _show_progress("")


def _seeds_in(text: str, game: Game) -> Sequence[int | str]:
    first, dots, last = text.partition("..")
    if not dots or "\n" in text.strip():
        return [read_deal(game, text)]
    lowest, highest = deal_number(first), deal_number(last)
    if not (lowest and highest and lowest <= highest):
        raise MalformedSeed(
            f"{quoted(text)} is not a range. Write two deal numbers from 1 to {LARGEST_NUMBER}, "
            "the lower first, like 1..100."
        )
    return range(lowest, highest + 1)


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        click.echo(_CLEAR_LINE + text, err=True, nl=False)


def _summary(tally: dict[Verdict, int]) -> str:
    return ", ".join(f"{count:,} {verdict}" for verdict, count in tally.items())


def _json_line(seed: str | None, found: Solution) -> str:
    return json.dumps(
        {
            "seed": seed,
            "verdict": found.verdict,
            "moves": [str(move) for move in found.moves],
            "seconds": round(found.seconds, 4),
            "states": found.states,
        }
    )


def _report(game: Game, called: str, found: Solution) -> str:
    heading = f"{game.name} {called}: {found.verdict}"
    effort = f"({found.seconds:.3f} s, {found.states:,} states)"
    if not found.moves:
        return f"{heading} {effort}"
    moves = textwrap.wrap(" ".join(map(str, found.moves)), width=78, break_on_hyphens=False)
    return "\n  ".join(
        [f"{heading}, {len(found.moves)} moves, score {found.score} {effort}", *moves]
    )
