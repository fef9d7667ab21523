"""How soon a move reaches the other racers, with 1,000 streams open on one worker, and bots."""

import asyncio
import math
import random
import resource
import socket
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import click
import psutil
import uvloop
from sqlalchemy import func, insert, select

from app.contests.races.lobby import COUNTDOWN
from app.contests.races.room import USUAL_SEATS
from app.db.database import Database
from app.db.tables import racers, winnable_deals
from benchmarks.wire import Wire, percentile_ms
from tests.support.postgres import running_cluster
from tests.support.server import Server, serving

# In deal 1 of FreeCell this card can go from cell to cell for ever.
SHUTTLE = ("6S-c1", "6S-c2")


class Race:
    def __init__(self, port: int, delays: list[float], people: int) -> None:
        self.port, self.delays, self.people = port, delays, people
        self.bot_moves = 0
        self.racers: list[Wire] = []
        self.game_ids: dict[int, str | None] = {}
        # When each racer sent each of their moves.
        self.sent: list[list[float]] = [[] for _ in range(people)]

    async def start(self) -> None:
        self.racers = [await Wire.to(self.port) for _ in range(self.people)]
        race = await self.racers[0].call("POST", "/api/races", {"game": "freecell"})
        self.path = f"/api/races/{race['id']}"
        for racer in self.racers:
            await racer.call("POST", f"{self.path}/join")
        for _ in range(USUAL_SEATS - self.people):
            await self.racers[0].call("POST", f"{self.path}/bots", {"strength": "beginner"})
        await self.racers[0].call("POST", f"{self.path}/start")

    async def listen(self, seat: int) -> None:
        wire = await Wire.to(self.port, self.racers[seat].cookie)
        seen = [0] * self.people
        async for race in wire.events(f"{self.path}/events"):
            now, self.game_ids[seat] = time.perf_counter(), race["game_id"]
            self.bot_moves = sum(bot["moves"] for bot in race["players"][self.people :])
            for other, player in enumerate(race["players"][: self.people]):
                if other != seat:
                    self.delays += [
                        now - t for t in self.sent[other][seen[other] : player["moves"]]
                    ]
                    seen[other] = player["moves"]

    async def play(self, seat: int, pause: float, until: float) -> None:
        wire = self.racers[seat]
        await asyncio.sleep(random.uniform(0, pause))
        game: Any = {"id": self.game_ids[seat], "version": 0}
        while time.perf_counter() < until:
            self.sent[seat].append(time.perf_counter())
            game = await wire.move(game, SHUTTLE[game["version"] % 2])
            await asyncio.sleep(random.uniform(0.5, 1.5) * pause)


def stalled_listener(port: int, path: str) -> socket.socket:
    """Asks for a stream, and never reads."""
    listener = socket.socket()
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    listener.connect(("127.0.0.1", port))
    listener.sendall(f"GET {path}/events HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    return listener


async def until_bots_are_planned(server: Server) -> None:
    """All races start at once here, and one process works out their bots' moves in turn."""
    waiting = select(func.count()).where(racers.c.plan_due_at.is_not(None))
    with closing(Database(server.database)) as database:
        while await database.read(lambda connection: connection.scalar(waiting)):
            await asyncio.sleep(0.5)


async def measure(server: Server, seconds: float, pause: float, count: int, people: int) -> None:
    delays: list[float] = []
    races = [Race(server.port, delays, people) for _ in range(count)]
    for race in races:
        await race.start()
    seats = [(race, seat) for race in races for seat in range(people)]
    listening = [asyncio.create_task(race.listen(seat)) for race, seat in seats]
    stalled = [stalled_listener(server.port, race.path) for race in races]
    await until_bots_are_planned(server)
    await asyncio.sleep(COUNTDOWN / 1000 + 2)
    assert all(race.game_ids[seat] for race, seat in seats)
    process, until = psutil.Process(server.process.pid), time.perf_counter() + seconds
    before = process.memory_info().rss / 1e6
    bot_moves = -sum(race.bot_moves for race in races)
    await asyncio.gather(*(race.play(seat, pause, until) for race, seat in seats))
    await asyncio.sleep(1)
    moves = sum(len(race.sent[seat]) for race, seat in seats)
    bot_moves += sum(race.bot_moves for race in races)
    click.echo(
        f"{len(listening):,} streams and {len(stalled)} stalled; {moves / seconds:.0f} moves/s; "
        f"{bot_moves / seconds:.0f} by bots; {len(delays):,} of {moves * (people - 1):,} arrived; "
        f"p50 {percentile_ms(delays, 50):.0f} ms, p99 {percentile_ms(delays, 99):.0f} ms; "
        f"resident {before:.0f} MB before, {process.memory_info().rss / 1e6:.0f} MB after"
    )


@click.command(help=__doc__)
@click.option("--postgres", is_flag=True, help="On a throwaway PostgreSQL, not SQLite.")
@click.option("--seconds", default=30.0)
@click.option("--pause", default=4.0, help="Mean seconds between one racer's moves.")
@click.option("--streams", default=1000)
@click.option("--bots", default=1, type=click.IntRange(0, USUAL_SEATS - 2), help="In each race.")
def main(postgres: bool, seconds: float, pause: float, streams: int, bots: int) -> None:
    people = USUAL_SEATS - bots
    count = math.ceil(streams / people)
    # For this side's own two thousand sockets.
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = stack.enter_context(running_cluster(durable=True)).new_database() if postgres else ""
        server = stack.enter_context(serving(folder, database=url))
        # Leading spaces make many different seeds of deal 1.
        deals = [{"game": "freecell", "options": "", "seed": " " * n + "1"} for n in range(count)]
        with closing(Database(server.database)) as database, database.writing() as connection:
            connection.execute(insert(winnable_deals), deals)
        uvloop.run(measure(server, seconds, pause, count, people))


if __name__ == "__main__":
    main()
