"""Forty people behind one address do everything at the same moment, with the limits on.

Then they play on, while a neighbour at another address repeats each costly route as fast as the
limits allow. Fails if any of the forty is refused.
"""

import asyncio
import random
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
import uvloop

from benchmarks.browser import Browser, Refused
from benchmarks.memory import wait_until_solvers_end
from benchmarks.neighbour import ROUTES, Neighbour
from tests.support.server import serving

PASSWORD = "correct horse"
LONG_RECORD = "Game: freecell\nSeed: 1\n\n" + "6S-c1 6S-c2\n" * 1000


class Pupil:
    """Each method is a step of the lesson."""

    def __init__(self, url: str, number: int) -> None:
        self.laptop, self.phone = Browser(url), Browser(url)
        self.number, self.name = number, f"Pupil {number}"
        self.game: Any = None
        self.long_game = ""
        self._chance = random.Random(number)

    async def first_visit(self) -> None:
        await self.laptop.open("/")
        await self.laptop.open("/play/klondike")
        self.game = await self.laptop.post("/games", game="klondike")
        await self.laptop.open(f"/games/{self.game['id']}")

    async def signing_up(self) -> None:
        await self.laptop.post("/account", name=self.name, password=PASSWORD)

    async def signing_in(self) -> None:
        if self.number % 4 == 0:
            await self.phone.post("/sessions", 401, name=self.name, password="correct hrose")
        await self.phone.post("/sessions", name=self.name, password=PASSWORD)

    async def the_daily_deal(self) -> None:
        await self.laptop.post("/daily", game="klondike")

    async def three_hints(self) -> None:
        for _ in range(3):
            if move := (await self.laptop.post(f"/games/{self.game['id']}/hint"))["move"]:
                self.game = await self.laptop.move(self.game, move)

    async def a_long_replay_and_exports(self) -> None:
        await self.laptop.open(f"/games/{self.long_game}/replay")
        frames = self.laptop.get(f"/games/{self.long_game}/frames")
        if self.number % 4:
            await frames
        elif not (await asyncio.gather(frames, self.laptop.get("/account/export")))[1]["games"]:
            raise Refused("an export without games")

    async def asking_for_a_review(self) -> None:
        await self.laptop.move(self.game, "resign")
        await self.laptop.get(f"/games/{self.game['id']}/review")

    async def a_winnable_deal_meanwhile(self) -> None:
        await self.laptop.post("/games", game="klondike", winnable=True)

    async def the_rest_of_the_review(self) -> None:
        path = f"/api/games/{self.game['id']}/review"
        while (await self.laptop.ask("GET", path)).status_code == 202:
            await asyncio.sleep(1)

    async def sit_down(self) -> None:
        self.game = await self.laptop.post("/games", game="freecell")

    async def keep_moving(self, seconds: int, waits: list[float], refusals: Counter[str]) -> None:
        """Once a second, unless the last move took longer."""
        await asyncio.sleep(self._chance.random())
        end = time.perf_counter() + seconds
        while (began := time.perf_counter()) < end:
            with counting(refusals):
                move = self._chance.choice(self.game["legal"] or ["undo"])
                self.game = await self.laptop.move(self.game, move)
            waits.append(time.perf_counter() - began)
            await asyncio.sleep(1 - waits[-1])

    async def run_errands(self, refusals: Counter[str]) -> float:
        """Asks for one of each thing that has a queue. Gives the longest wait."""
        here, longest = f"/api/games/{self.game['id']}", 0.0
        errands: list[tuple[str, str, object]] = [
            ("GET", "/", None),
            ("GET", f"{here}/replay?version=0", None),
            ("POST", f"{here}/hint", None),
            ("POST", "/api/solve", {"game": "golf", "seed": "52"}),
            ("POST", "/api/games", {"game": "golf", "winnable": True}),
            ("POST", "/api/sessions", {"name": self.name, "password": PASSWORD}),
        ]
        for method, path, body in errands:
            await asyncio.sleep(0.5)
            began = time.perf_counter()
            with counting(refusals):
                await self.laptop.ask(method, path, json=body)
            longest = max(longest, time.perf_counter() - began)
        return longest


@contextmanager
def counting(refusals: Counter[str]) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        refusals[str(refusal)] += 1


def print_row(*cells: object, refusals: Counter[str]) -> int:
    click.echo(f"| {' | '.join(map(str, cells))} |")
    for refusal, count in refusals.items():
        click.echo(f"  {count} × {refusal}", err=True)
    return refusals.total()


async def all_at_once(pupils: list[Pupil], step: Callable[[Pupil], Awaitable[None]]) -> int:
    """Prints a row, and answers with the number who were refused."""
    refusals: Counter[str] = Counter()

    async def timed(pupil: Pupil) -> float:
        began = time.perf_counter()
        with counting(refusals):
            await step(pupil)
        return time.perf_counter() - began

    waits = await asyncio.gather(*map(timed, pupils))
    name = step.__name__.replace("_", " ").capitalize()
    figures = (f"{wait:.1f} s" for wait in (statistics.median(waits), max(waits)))
    return print_row(name, refusals.total(), *figures, refusals=refusals)


async def lesson(url: str, people: int) -> int:
    teacher = Browser(url)
    game = (await teacher.ask("POST", "/api/records", content=LONG_RECORD)).json()
    await teacher.move(game, "resign")
    await teacher.ask("PATCH", f"/api/games/{game['id']}", json={"shared": True})
    pupils = [Pupil(url, number) for number in range(people)]
    for pupil in pupils:
        pupil.long_game = game["id"]
    steps = (
        *(Pupil.first_visit, Pupil.signing_up, Pupil.signing_in, Pupil.the_daily_deal),
        *(Pupil.three_hints, Pupil.a_long_replay_and_exports, Pupil.asking_for_a_review),
        *(Pupil.a_winnable_deal_meanwhile, Pupil.the_rest_of_the_review),
    )
    click.echo("| Step | Refused | Median wait | Longest |")
    return sum([await all_at_once(pupils, step) for step in steps])


async def beside_a_neighbour(url: str, people: int, seconds: int, routes: Sequence[str]) -> int:
    *players, runner = pupils = [Pupil(url, people + number) for number in range(people)]
    await asyncio.gather(*(pupil.sit_down() for pupil in pupils))
    await runner.signing_up()
    # So that no row pays for starting or compiling a solver.
    await runner.run_errands(Counter())
    click.echo("| Neighbour's route | Served | Refused | Others' moves | p50 | p99 ", nl=False)
    click.echo("| Their longest other wait | Others refused |")
    refused = 0
    for number, route in enumerate(routes, start=1):
        neighbour, refusals = Neighbour(url, number), Counter[str]()
        waits: list[float] = []
        async with neighbour.repeating(route):
            moving = asyncio.gather(*(p.keep_moving(seconds, waits, refusals) for p in players))
            longest, _ = await asyncio.gather(runner.run_errands(refusals), moving)
        centiles = statistics.quantiles(waits, n=100, method="inclusive")
        refused += print_row(
            *(route, neighbour.served, neighbour.refused, len(waits)),
            *(f"{1000 * centiles[place]:.0f} ms" for place in (49, 98)),
            *(f"{longest:.1f} s", refusals.total()),
            refusals=refusals,
        )
    return refused


@click.command(help=__doc__)
@click.option("--people", default=40, type=click.IntRange(3, 50))
@click.option("--unstocked", is_flag=True, help="With --ready-deals 0: nothing is solved ahead.")
@click.option("--only", type=click.Choice(["lesson", "neighbour"]))
@click.option("--route", "routes", multiple=True, default=ROUTES, type=click.Choice(ROUTES))
@click.option("--seconds", default=8, type=click.IntRange(1, 60), help="For each route.")
def main(people: int, unstocked: bool, only: str | None, routes: list[str], seconds: int) -> None:
    flags, refused = ("--ready-deals", "0") if unstocked else (), 0
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder), flags=flags) as server:
        if not unstocked:
            wait_until_solvers_end(server)
        if only != "neighbour":
            refused += uvloop.run(lesson(server.url, people))
        if only != "lesson":
            refused += uvloop.run(beside_a_neighbour(server.url, people, seconds, routes))
    if refused:
        raise click.ClickException(f"{refused} refusals")


if __name__ == "__main__":
    main()
