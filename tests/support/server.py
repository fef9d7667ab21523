"""A real `patience serve` process on loopback. Typed, since the benchmarks use it too."""

import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import httpx
from sqlalchemy import select

from app.db.database import Database
from app.db.tables import games
from tests.support.shortcut import DATABASES

T = TypeVar("T")
PATIENCE = (sys.executable, "-m", "app")
QUIET = ("--no-rate-limit", "--ready-deals", "0")


def wait_for(condition: Callable[[], T | None], seconds: float = 60) -> T:
    """The first true value of `condition`. The limit only keeps a broken test from hanging."""
    start = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - start
        assert waited < seconds, "waited in vain"
        # Ever more rarely, since asking takes the processor from what is waited for.
        time.sleep(min(0.02 + waited / 20, 0.5))
    return value


def secret_seed_of(database_url: str, game_id: str) -> str:
    """Tests may peek where players cannot."""
    with closing(Database(database_url)) as database, database.reading() as connection:
        return str(connection.scalars(select(games.c.seed).filter_by(id=game_id)).one())


@dataclass
class Server:
    folder: Path
    database: str = ""
    flags: Sequence[str] = QUIET
    program: Sequence[str | Path] = PATIENCE
    cwd: Path | None = None
    port: int = 0
    process: subprocess.Popen[bytes] = field(init=False)

    def __post_init__(self) -> None:
        self.folder = Path(self.folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.database = self.database or f"sqlite:///{self.folder / 'patience.db'}"

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self) -> str:
        return (self.folder / "server.log").read_text()

    def launch(self) -> None:
        """On any free port the first time, and on the same one after that."""
        arguments = ["serve", "--database", self.database, "--port", str(self.port), *self.flags]
        environment = {k: v for k, v in os.environ.items() if not k.startswith("PATIENCE_")}
        log = self.folder / "server.log"
        log.write_text("")
        self.process = start_process(self, arguments, log, environment)

    def wait_until_ready(self) -> None:
        def answers() -> bool:
            assert self.process.poll() is None, self.log
            if found := re.search(r"Patience is at http://\S+:(\d+)", self.log):
                self.port = int(found[1])
                with suppress(httpx.TransportError):
                    return httpx.get(f"{self.url}/healthz", verify=False).is_success
            return False

        wait_for(answers)
        DATABASES[self.port] = self.database

    def start(self) -> None:
        self.launch()
        self.wait_until_ready()

    def stop(self, how: signal.Signals = signal.SIGTERM) -> None:
        if self.process.poll() is None:
            self.process.send_signal(how)
            try:
                self.process.wait(30)
            finally:
                self.process.kill()

    def restart(self, how: signal.Signals = signal.SIGTERM) -> None:
        self.stop(how)
        self.start()

    def seed_of(self, game_id: str) -> str:
        return secret_seed_of(self.database, game_id)


def start_process(
    server: Server, arguments: list[str], log: Path, environment: dict[str, str]
) -> subprocess.Popen[bytes]:
    """Tests put `forking.start_or_fork` in its place."""
    with log.open("a") as file:
        return subprocess.Popen(
            [*server.program, *arguments], stdout=file, stderr=file, env=environment, cwd=server.cwd
        )


@contextmanager
def serving(folder: Path, **options: Any) -> Iterator[Server]:
    server = Server(folder, **options)
    server.launch()
    try:
        server.wait_until_ready()
        yield server
    finally:
        server.stop()
