"""What a first start compiles, and the most memory that one solver process then needs."""

import os
import resource
import sys
import tempfile
import time

import click

from app.rules.games import GAMES, game_for
from app.solver import hints, search

# Deals that fill the search's memory: with long states, and with short ones.
HARD = (("forty-thieves", "1"), ("yukon", "1056"))


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


@click.command(help=__doc__)
@click.option("--seconds", default=16.0, show_default=True, help="CPU time for each hard deal.")
@click.option("--cache", metavar="FOLDER", help="Keep the compiled code, or load it from there.")
def main(seconds: float, cache: str | None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NUMBA_CACHE_DIR"] = cache or folder
        for part, warm_up in (("searches", search.warm_up), ("hints", hints.warm_up)):
            times = {}
            for game in map(game_for, GAMES):
                began = time.process_time()
                warm_up(game)
                times[game.name] = time.process_time() - began
            slowest = max(times, key=times.__getitem__)
            click.echo(
                f"All {part}: {sum(times.values()):.0f} s of CPU, {times[slowest]:.0f} s of it "
                f"for {slowest}; {peak_megabytes():.0f} MB"
            )
        for name, seed in HARD:
            game = game_for(name)
            found = search.solve(game, game.start(seed), seconds, clock=time.process_time)
            click.echo(
                f"{game.name} {seed}: {found.verdict} after {found.seconds:.1f} s and "
                f"{found.states:,} states; {peak_megabytes():.0f} MB"
            )


if __name__ == "__main__":
    main()
