"""A throwaway PostgreSQL cluster on loopback. Typed, since the benchmarks use it too."""

import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg

# PostgreSQL refuses to run as root.
_USER = "postgres" if os.geteuid() == 0 else None


def _program(name: str) -> str | Path:
    debian = max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None)
    found = shutil.which(name) or debian
    assert found, f"{name} was not found: install PostgreSQL's server"
    return found


class Cluster:
    def __init__(self, folder: str, durable: bool, primary: "Cluster | None") -> None:
        self.data = Path(folder) / "data"
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self._options = f"-p {self.port} -h 127.0.0.1 -k {folder} -c fsync={durable}"
        self._names = count()
        if primary:
            self._run("pg_basebackup", "-d", primary.address, "-R", "--no-sync", "-c", "fast")
        else:
            self._run("initdb", "--no-sync", "--auth=trust", "-U", "postgres", "-E", "UTF8")

    @property
    def address(self) -> str:
        return f"postgresql://postgres@127.0.0.1:{self.port}"

    def start(self) -> None:
        self._run("pg_ctl", "-w", "-o", self._options, "-l", self.data / "log", "start")

    def stop(self, mode: str = "fast") -> None:
        self._run("pg_ctl", "-w", "-m", mode, "stop")

    def promote(self) -> None:
        self._run("pg_ctl", "-w", "promote")

    def new_database(self, like: str | None = None) -> str:
        """The URL of an empty database, or of a copy of another."""
        name = f"test_{next(self._names)}"
        template = like.rpartition("/")[2] if like else "template1"
        with psycopg.connect(f"{self.address}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"{self.address}/{name}"

    def dump_and_restore(self, url: str) -> str:
        """The URL of the restored copy."""
        dump, copy = subprocess.check_output([_program("pg_dump"), url]), self.new_database()
        subprocess.run([_program("psql"), "-qX", copy], input=dump, check=True, capture_output=True)
        return copy

    def _run(self, program: str, *arguments: str | Path) -> None:
        command = [_program(program), "-D", self.data, *arguments]
        subprocess.run(command, user=_USER, cwd="/", check=True, stdout=subprocess.DEVNULL)


@contextmanager
def running_cluster(durable: bool = False, standby_of: Cluster | None = None) -> Iterator[Cluster]:
    with tempfile.TemporaryDirectory(prefix="patience-pg-") as folder:
        if _USER:
            shutil.chown(folder, _USER)
        cluster = Cluster(folder, durable, standby_of)
        cluster.start()
        try:
            yield cluster
        finally:
            if (cluster.data / "postmaster.pid").exists():
                cluster.stop("immediate")
