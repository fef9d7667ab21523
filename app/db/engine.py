"""Engines set up so that transactions mean the same on SQLite and PostgreSQL."""

import re
import sqlite3
from importlib import import_module
from pathlib import Path
from typing import Any, Literal
from urllib.parse import unquote, urlsplit

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.engine.interfaces import DBAPIConnection, ExceptionContext
from sqlalchemy.exc import ArgumentError

from app.errors import CannotRun

Purpose = Literal["read", "write", "migrate"]
CONNECTIONS = 4
# Longer than any wait behind our own writer; short enough to answer 503 promptly.
_LOCK_SECONDS = 2
_POSTGRES_DEFAULTS = {
    "connect_timeout": 3,
    "tcp_user_timeout": 10_000,
    # Of several hosts libpq would else take the first that answers, a standby too.
    "target_session_attrs": "read-write",
}
_READ_ONLY = "25006"
_SEVERAL_HOSTS = re.compile(r"(postgres[^:]*://(?:[^:/]*(?::[^@]*)?@)?+)([^/?@]*,[^/?@]*)([/?].*|)")
_FORMS = "Use sqlite:///path/to/file.db or postgresql://user:password@host/name."


def parse_url(text: str) -> URL:
    try:
        url = _read_url(text)
    except (ArgumentError, ValueError):
        raise CannotRun(f"The database is not given as a URL. {_FORMS}") from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise CannotRun(f"{url.get_backend_name()} databases are not supported. {_FORMS}")
    if url.database in (None, "", ":memory:"):
        raise CannotRun(f"SQLite needs a file, or every game would be lost. {_FORMS}")
    return url


def _read_url(text: str) -> URL:
    """SQLAlchemy takes libpq's `one:5432,two:5432` only as lists in the query."""
    several = _SEVERAL_HOSTS.fullmatch(text)
    if not several or ":" not in several[2]:
        return make_url(text)
    start, places, rest = several.groups()
    hosts, ports = zip(*map(_host_and_port, places.split(",")), strict=True)
    lists = {"host": ",".join(hosts), "port": ",".join(ports)}
    return make_url(start + rest).update_query_dict(lists)


def _host_and_port(place: str) -> tuple[str, str]:
    parts = urlsplit(f"//{place}")
    return unquote(parts.hostname or ""), str(parts.port or "")


def sqlite_file(url: URL) -> Path | None:
    is_sqlite = url.get_backend_name() == "sqlite"
    return Path(url.database or "").expanduser().resolve() if is_sqlite else None


def shown(url: URL) -> str:
    """For logs and messages. A password may be in the query too."""
    secrets = {name: "***" for name in url.query if "password" in name or "secret" in name}
    return url.update_query_dict(secrets).render_as_string().replace("%2A%2A%2A", "***")


def postgres_arguments(url: URL) -> dict[str, Any]:
    """What psycopg is given to connect. libpq would misread SQLAlchemy's text of a URL."""
    try:
        _, arguments = url.get_dialect()().create_connect_args(url)
    except ArgumentError as error:
        raise CannotRun(f"The database's URL is wrong: {error}") from None
    return _POSTGRES_DEFAULTS | dict(arguments)


def error_code(error: BaseException | None) -> str:
    """A driver's error by PostgreSQL's SQLSTATE, or by SQLite's name for it."""
    return getattr(error, "sqlstate", None) or getattr(error, "sqlite_errorname", None) or ""


def connect_sqlite(file: Path, mode: Literal["ro", "rw", "rwc"]) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{file.as_uri()}?mode={mode}",
        uri=True,
        timeout=_LOCK_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )


def make_engine(url: URL, purpose: Purpose) -> Engine:
    file = sqlite_file(url)
    return _sqlite_engine(file, purpose) if file else _postgres_engine(url, purpose)


def _sqlite_engine(file: Path, purpose: Purpose) -> Engine:
    def connect() -> sqlite3.Connection:
        connection = connect_sqlite(file, "rwc" if purpose == "migrate" else "rw")
        try:
            # A restored backup is known by having no such log yet.
            if purpose != "migrate":
                connection.execute("PRAGMA journal_mode=WAL")
            connection.execute("PRAGMA synchronous=FULL")
            # With foreign keys on, rebuilding a table would delete all that cascades from it.
            connection.execute(f"PRAGMA foreign_keys={purpose != 'migrate'}")
            connection.execute(f"PRAGMA query_only={purpose == 'read'}")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    # Parameters stay out of error messages: they hold seeds and hashes.
    engine = create_engine(
        f"sqlite:///{file.name}", creator=connect, pool_size=CONNECTIONS, hide_parameters=True
    )

    # The driver begins no transaction for a SELECT, so a read-then-write would lose updates.
    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN" if purpose == "read" else "BEGIN IMMEDIATE")

    return engine


def _postgres_engine(url: URL, purpose: Purpose) -> Engine:
    try:
        import_module("psycopg")
    except ImportError:
        raise CannotRun(
            "PostgreSQL needs its client library, libpq, and none was found. Install this "
            "system's libpq, or run: pip install 'psycopg[binary]'"
        ) from None
    engine = create_engine(
        url,
        pool_size=CONNECTIONS,
        hide_parameters=True,
        # One snapshot for a whole read, as on SQLite. Writers lock the rows they change.
        isolation_level="REPEATABLE READ" if purpose == "read" else "READ COMMITTED",
        connect_args=postgres_arguments(url),
    )

    # Ahead of SQLAlchemy's own first queries, which fail obscurely when text comes as bytes.
    @event.listens_for(engine, "connect", insert=True)
    def require_text(connection: Any, _: object) -> None:
        if connection.info.parameter_status("client_encoding") == "SQL_ASCII":
            connection.close()
            raise CannotRun(
                "The database's encoding is SQL_ASCII, and Patience needs UTF8. Make one with: "
                "CREATE DATABASE name OWNER user ENCODING 'UTF8' TEMPLATE template0"
            )

    @event.listens_for(engine, "handle_error")
    def leave_a_standby(context: ExceptionContext) -> None:
        if error_code(context.original_exception) == _READ_ONLY:
            context.is_disconnect = True

    if purpose != "migrate":

        @event.listens_for(engine, "connect")
        def bound_waits(connection: DBAPIConnection, _: object) -> None:
            connection.cursor().execute(f"SET lock_timeout = '{_LOCK_SECONDS}s'")
            connection.commit()

    return engine
