"""`patience serve`: migrate the database, and serve."""

import gc
import logging
import socket
import sys
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any

import click
import uvicorn
from starlette.types import ASGIApp

from app import clock
from app.admin.administrators import offer_set_up
from app.cli import flags
from app.cli.database_flag import database_option, open_database
from app.cli.flags import setting
from app.cli.supervisor import ANSWER_SECONDS, Supervisor
from app.db.database import DatabaseUnavailable
from app.db.engine import parse_url, shown, sqlite_file
from app.db.migrate import migrate
from app.db.time_zones import choose_zone, chosen_zone
from app.errors import CannotRun
from app.settings import Settings
from app.web.addresses import EVERY_INTERFACE
from app.web.application import create_app
from app.web.limits import MOST_STREAMS
from app.web.metrics import shared_by_workers
from app.web.middleware.proxies import behind_proxies

# Longer than proxies keep an idle connection (Caddy: two minutes), or one may send a request down
# a connection that we are just closing.
_KEEP_ALIVE_SECONDS = 130
_LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"app": {"level": "INFO"}},
}

logger = logging.getLogger(__name__)


@click.command()
@setting("--host", default=Settings.host, help="0.0.0.0 opens it to your network; :: by IPv6 too.")
@setting("--port", cls=flags.PortOption, default=Settings.port, type=click.IntRange(0, 65535))
@database_option
@setting("--workers", default=1, type=click.IntRange(1), help="More than 1 needs PostgreSQL.")
@setting(
    "--public-url", flags.origin, metavar="URL", help="The address to put in links and QR codes."
)
@setting(
    "--trusted-proxies",
    flags.proxies,
    default="127.0.0.1,::1",
    help="Whose X-Forwarded-* headers to believe.",
)
@setting("--site-name", flags.site_name, help="What the site calls itself. The database keeps it.")
@setting("--invite-only", is_flag=True, help="Only an invitation makes a new player.")
@setting(
    "--timezone",
    flags.zone_name,
    metavar="ZONE",
    help="Where days and weeks turn, such as Europe/Paris. The database keeps it; UTC at first.",
)
@setting("--solvers", default=Settings.solvers, type=click.IntRange(1), help="Solver processes.")
@setting(
    "--ready-deals",
    default=Settings.ready_deals,
    type=click.IntRange(0),
    help="Winnable deals kept ready for each variant in use; 0 solves only on demand.",
)
@setting("--metrics", is_flag=True, help="Serve Prometheus metrics at /metrics.")
@setting("--access-log", is_flag=True, help="Log every request.")
@setting("--no-rate-limit", is_flag=True, help="Lift rates and per-player quotas, for tests.")
def serve(workers: int, trusted_proxies: list[str], no_rate_limit: bool, **given: Any) -> None:
    """Migrate the database and serve."""
    settings = Settings(rate_limit=not no_rate_limit, **given)
    url = parse_url(settings.database)
    if workers > 1 and sqlite_file(url):
        raise CannotRun(
            "SQLite has one writer, and cannot tell other workers about moves. "
            "Use --workers 1, or PostgreSQL."
        )
    config = uvicorn.Config(
        partial(_worker_app, settings, trusted_proxies),
        factory=True,
        workers=workers,
        log_config=_LOGGING,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_worker_healthcheck=ANSWER_SECONDS,
        timeout_graceful_shutdown=1,
    )
    with _listen(settings.host, settings.port) as listener:
        migrate(settings.database)
        _keep_time_zone(settings.database, settings.timezone)
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        logger.info("Games are kept in %s", sqlite_file(url) or shown(url))
        port = listener.getsockname()[1]
        logger.info("Patience is at http://%s:%d", host, port)
        own = f"http://{'127.0.0.1' if settings.host in EVERY_INTERFACE else host}:{port}"
        _offer_set_up(settings.database, settings.public_url or own)
        _allow_many_connections()
        # uvicorn raises Ctrl-C again once it has shut down, but that is how one stops a server.
        with suppress(KeyboardInterrupt):
            if workers > 1:
                with shared_by_workers() if settings.metrics else nullcontext():
                    Supervisor(config, sockets=[listener]).run()
            else:
                uvicorn.Server(config).run(sockets=[listener])


def _keep_time_zone(url: str, given: str | None) -> None:
    with open_database(url) as database, database.writing() as connection:
        name = given or chosen_zone(connection) or "UTC"
        waits_until = choose_zone(connection, name)
    if waits_until:
        when = f"{clock.moment(waits_until):%Y-%m-%d %H:%M} UTC"
        logger.info("Days turn in the time zone %s once this one has ended, at %s", name, when)
    else:
        logger.info("Days turn in the time zone %s", name)


def _offer_set_up(url: str, site: str) -> None:
    with open_database(url) as database:
        try:
            with database.writing() as connection:
                code = offer_set_up(connection)
        except DatabaseUnavailable as error:
            # A full database must not keep the server from starting.
            logger.warning("No set-up link could be made: %s", error.cause)
            return
    if code:
        # Not in the log, which holds no secret; and after the #, which no proxy sees.
        click.echo(
            "This site has no administrator. To become one, open this link within an hour:\n"
            f"{site}/set-up#{code}"
        )


def _worker_app(settings: Settings, trusted_proxies: list[str]) -> ASGIApp:
    app = behind_proxies(create_app(settings), trusted_proxies)
    # A full collection stops every request. Spare it all that was loaded, and make it rarer.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
    return app


def _allow_many_connections() -> None:
    """Each stream is an open file, and the usual allowance is 1,024."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 3 * MOST_STREAMS if most == resource.RLIM_INFINITY else min(3 * MOST_STREAMS, most)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))


def _listen(host: str, port: int) -> socket.socket:
    """Bound before anything else is done, so that a taken port gets one clear line."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=both
        )
    except OSError as error:
        raise CannotRun(f"Cannot listen on {host} port {port}: {error.strerror}.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
