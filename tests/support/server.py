"""A real `patience serve` process on loopback."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx
from sqlalchemy import select

from app.db.database import Database
from app.db.tables import games

QUIET = ("--no-rate-limit", "--ready-deals", "0")


def wait_for(condition, seconds=60):
    """The first true value of `condition`. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


def secret_seed_of(database_url, game_id):
    """Tests may peek where players cannot."""
    with closing(Database(database_url)) as database, database.reading() as connection:
        return connection.scalars(select(games.c.seed).filter_by(id=game_id)).one()


class Server:
    def __init__(self, folder, database=None, flags=QUIET, **popen_options):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.database = database or f"sqlite:///{self.folder / 'patience.db'}"
        self.flags, self.popen_options = flags, popen_options
        self.port = 0
        self.process = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return (self.folder / "server.log").read_text()

    def launch(self):
        """On any free port the first time, and on the same one after that."""
        command = [sys.executable, "-m", "app", "serve", "--database", self.database]
        environment = {k: v for k, v in os.environ.items() if not k.startswith("PATIENCE_")}
        with (self.folder / "server.log").open("w") as log:
            self.process = subprocess.Popen(
                [*command, "--port", str(self.port), *self.flags],
                stdout=log,
                stderr=log,
                env=environment,
                **self.popen_options,
            )

    def wait_until_ready(self):
        def answers():
            assert self.process.poll() is None, self.log
            if found := re.search(r"Patience is at http://\S+:(\d+)", self.log):
                self.port = int(found[1])
                with suppress(httpx.TransportError):
                    return httpx.get(f"{self.url}/healthz", verify=False).is_success
            return False

        wait_for(answers)

    def start(self):
        self.launch()
        self.wait_until_ready()

    def stop(self, how=signal.SIGTERM):
        if self.process and self.process.poll() is None:
            self.process.send_signal(how)
            try:
                self.process.wait(30)
            finally:
                self.process.kill()

    def restart(self, how=signal.SIGTERM):
        self.stop(how)
        self.start()

    def seed_of(self, game_id):
        return secret_seed_of(self.database, game_id)


@contextmanager
def serving(folder, **options):
    server = Server(folder, **options)
    try:
        server.start()
        yield server
    finally:
        server.stop()
