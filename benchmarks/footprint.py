"""The web process's memory through many games, and the bytes stored for a game."""

import asyncio
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click
import psutil
import uvloop

from benchmarks.moves import CONNECTIONS, MIX, choose_move
from benchmarks.wire import Wire
from tests.support.server import serving

GAMES_A_PLAYER = 20


async def play(port: int, games: int, most_moves: int) -> int:
    """Answers with the number of requests that were logged."""
    logged = 0

    async def connection(numbers: Iterator[int]) -> None:
        nonlocal logged
        wire = await Wire.to(port)
        for number in numbers:
            chance = random.Random(number)
            if number % GAMES_A_PLAYER == 0:
                wire.cookie = ""
            game = await wire.call("POST", "/api/games", {"game": chance.choice(MIX)})
            while game["status"] == "playing":
                enough = game["version"] >= most_moves
                game = await wire.move(game, "resign" if enough else choose_move(game, chance))
            logged += game["version"]
        wire.writer.close()

    numbers = iter(range(games))
    await asyncio.gather(*(connection(numbers) for _ in range(CONNECTIONS)))
    return logged


@click.command(help=__doc__)
@click.option("--games", default=100_000)
@click.option("--moves", default=2, help="The most in a game before it is given up.")
def main(games: int, moves: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        with serving(Path(folder)) as server:
            process, logged = psutil.Process(server.process.pid), 0
            for tenth in range(1, 11):
                logged += uvloop.run(play(server.port, games // 10, moves))
                resident = process.memory_info().rss / 1e6
                click.echo(f"{tenth * games // 10:,} games: {resident:.0f} MB resident")
        stored = sum(file.stat().st_size for file in Path(folder).glob("patience.db*"))
        click.echo(f"{stored / games:,.0f} bytes a game of {logged / games:.0f} moves")


if __name__ == "__main__":
    main()
