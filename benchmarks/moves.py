"""Moves a second through HTTP with durable commits, beside a bare echo route."""

import asyncio
import random
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import click
import uvloop

from app.rules.games import GAMES
from benchmarks.wire import Wire, percentile_ms
from tests.support.postgres import running_cluster
from tests.support.server import serving

CONNECTIONS = 32
LONGEST_GAME = 150
# Klondike is half of all play; the other games share the rest.
MIX = [*GAMES, *["klondike"] * (len(GAMES) - 2)]
Step = Callable[[], Awaitable[bool]]


def choose_move(game: dict[str, Any], chance: random.Random) -> str:
    """As a casual player does: the obvious move, else the stock, and now and then an undo."""
    if game["stuck"] or game["version"] >= LONGEST_GAME:
        return "resign"
    if game["can_finish"]:
        return "finish"
    if game["can_undo"] and chance.random() < 0.05:
        return "undo"
    obvious = [move for move, effect in game["effects"].items() if effect.get("obvious")]
    choices = obvious + [move for move in ("draw", "redeal") if move in game["effects"]]
    return str(chance.choice(choices or game["legal"]))


def player(wire: Wire, chance: random.Random) -> Step:
    game: dict[str, Any] = {"status": "none"}

    async def step() -> bool:
        nonlocal game
        if game["status"] != "playing":
            game = await wire.call("POST", "/api/games", {"game": chance.choice(MIX)})
            return False
        game = await wire.move(game, choose_move(game, chance))
        return True

    return step


def echoer(wire: Wire, chance: random.Random) -> Step:
    async def step() -> bool:
        return bool(await wire.call("POST", "/echo", {"move": "draw", "version": 12}))

    return step


async def load(
    port: int, make_step: Callable[[Wire, random.Random], Step], seconds: float
) -> list[float]:
    """The wait for each counted request. Deals take their share of the time, but do not count."""
    waits: list[float] = []
    begin = time.perf_counter() + 1

    async def connection(number: int) -> None:
        wire = await Wire.to(port)
        step = make_step(wire, random.Random(number))
        while (sent := time.perf_counter()) < begin + seconds:
            if await step() and sent >= begin:
                waits.append(time.perf_counter() - sent)
        wire.writer.close()

    await asyncio.gather(*map(connection, range(CONNECTIONS)))
    return waits


@contextmanager
def echo_server() -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        number = listener.fileno()
        command = [sys.executable, "-m", "benchmarks.echo", str(number)]
        with subprocess.Popen(command, pass_fds=[number]) as process:
            try:
                yield listener.getsockname()[1]
            finally:
                process.terminate()


@click.command(help=__doc__)
@click.option("--postgres", is_flag=True, help="On a throwaway PostgreSQL, not SQLite.")
@click.option("--workers", default=1, help="More than one needs --postgres.")
@click.option("--solving", is_flag=True, help="With the solver at work all the while.")
@click.option("--seconds", default=8.0, help="For each side of each round.")
@click.option("--rounds", default=3)
def main(postgres: bool, workers: int, solving: bool, seconds: float, rounds: int) -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = stack.enter_context(running_cluster(durable=True)).new_database() if postgres else ""
        echo_port = stack.enter_context(echo_server())
        ready = "1000" if solving else "0"
        flags = ("--no-rate-limit", "--ready-deals", ready, "--workers", str(workers))
        server = stack.enter_context(serving(folder, database=url, flags=flags))
        shares = []
        for _ in range(rounds):
            echoes = uvloop.run(load(echo_port, echoer, seconds))
            moves = uvloop.run(load(server.port, player, seconds))
            shares.append(len(moves) / len(echoes))
            click.echo(
                f"echo {len(echoes) / seconds:,.0f}/s, moves {len(moves) / seconds:,.0f}/s, "
                f"share {shares[-1]:.3f}, p50 {percentile_ms(moves, 50):.0f} ms, "
                f"p99 {percentile_ms(moves, 99):.0f} ms"
            )
        click.echo(f"median share {statistics.median(shares):.3f}")


if __name__ == "__main__":
    main()
