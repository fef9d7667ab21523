"""The resident memory of all of a server, from its first start; and a first hint after rest."""

import os
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import click
import httpx
import psutil

from app.rules.games import GAMES
from tests.support.server import Server, serving, wait_for


class Meter:
    """Adds up the server and its children, five times a second."""

    def __init__(self, server: Server) -> None:
        self._process = psutil.Process(server.process.pid)
        self._most = 0.0
        threading.Thread(target=self._watch, daemon=True).start()

    def now(self) -> float:
        total = 0
        for process in (self._process, *self._process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return total / 1e6

    def cpu_seconds(self) -> float:
        """Of the server, and of those children that have ended."""
        times = self._process.cpu_times()
        return float(times.user + times.system + times.children_user + times.children_system)

    def peak(self) -> float:
        """Since it was last asked."""
        most, self._most = self._most, 0
        return most

    def _watch(self) -> None:
        with suppress(psutil.NoSuchProcess):
            while True:
                self._most = max(self._most, self.now())
                time.sleep(0.2)


def wait_until_solvers_end(server: Server) -> None:
    process = psutil.Process(server.process.pid)
    wait_for(process.children)
    # Twice, since one that is being replaced leaves a gap.
    for _ in range(2):
        time.sleep(1)
        while process.children():
            time.sleep(1)


def first_hint(api: httpx.Client, kind: str, at_table: bool) -> float:
    game = api.post("/games", json={"game": kind}).raise_for_status().json()
    if at_table:
        api.get(api.base_url.join(f"/games/{game['id']}")).raise_for_status()
        time.sleep(5)
    began = time.perf_counter()
    api.post(f"/games/{game['id']}/hint").raise_for_status()
    return time.perf_counter() - began


def keep_busy(api: httpx.Client, kind: str) -> None:
    game = api.post("/games", json={"game": kind, "winnable": True}).raise_for_status().json()
    for question in ("hint", "verdict"):
        api.post(f"/games/{game['id']}/{question}").raise_for_status()


@click.command(help=__doc__)
@click.option("--compiled", is_flag=True, help="Use the solver's cache, as a later start does.")
@click.option("--start-only", is_flag=True, help="Stop once the server has come to rest.")
def main(compiled: bool, start_only: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        if not compiled:
            os.environ["NUMBA_CACHE_DIR"] = f"{folder}/cache"
        with (
            serving(Path(folder), flags=()) as server,
            httpx.Client(base_url=f"{server.url}/api", timeout=600) as api,
        ):
            meter, began = Meter(server), time.monotonic()
            wait_until_solvers_end(server)
            seconds = time.monotonic() - began
            click.echo(f"Starting: at most {meter.peak():.0f} MB, for {seconds:.0f} s")
            click.echo(f"Idle: {meter.now():.0f} MB, after {meter.cpu_seconds():.0f} s of CPU time")
            if start_only:
                return
            click.echo(f"A first hint, unannounced: {first_hint(api, 'klondike', False):.2f} s")
            wait_until_solvers_end(server)
            click.echo(f"A first hint, 5 s into a game: {first_hint(api, 'klondike', True):.2f} s")
            time.sleep(40)
            click.echo(f"One player at a table: {meter.now():.0f} MB")
            meter.peak()
            with ThreadPoolExecutor(4) as players:
                list(players.map(lambda kind: keep_busy(api, kind), GAMES))
            click.echo(f"Deals, hints and verdicts in every game: at most {meter.peak():.0f} MB")


if __name__ == "__main__":
    main()
