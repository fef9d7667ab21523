"""The application served from a thread of the test process, so that tests can reach inside it."""

import asyncio
import socket
import threading
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import uvicorn
from argon2 import PasswordHasher
from sqlalchemy import create_engine, event, insert

from app.db.tables import winnable_deals
from app.rules.games import game_for
from app.rules.options import format_options
from app.rules.seeds import deck_of
from app.settings import Settings
from app.web.application import create_app
from tests.support.client import Client
from tests.support.shortcut import DATABASES
from tests.support.solvers import BorrowedProcess
from tests.support.wins import known_win

QUICK_HASHER = PasswordHasher(time_cost=1, memory_cost=4096, parallelism=1)


def winning_deck(game_id):
    """The known winning deal as a seed that is long enough to search answers for."""
    return " ".join(deck_of(known_win(game_id)[0]))


class Site:
    def __init__(self, app, url, stack):
        self.app, self.url, self._stack = app, url, stack
        self.services = app.state.services
        self.database = self.services.database

    def visitor(self, **options):
        return self._stack.enter_context(Client(self.url, **options))

    def keep_winnable_ready(self, game_id):
        """Make the known winning deal the next ready deal that is taken."""
        options = format_options(game_for(game_id).named_options)
        row = {"game": game_id, "options": options, "seed": winning_deck(game_id)}
        with self.database.writing() as connection:
            connection.execute(insert(winnable_deals), row)

    def rows(self, table):
        with self.database.reading() as connection:
            return connection.execute(table.select().order_by(*table.primary_key)).all()

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()


class _PromptServer(uvicorn.Server):
    """uvicorn sleeps a tenth of a second at a time, which adds up over a thousand sites."""

    def __init__(self, app):
        super().__init__(uvicorn.Config(app, log_config=None))
        self.settled, self.stopping = threading.Event(), asyncio.Event()

    async def main_loop(self):
        await self.on_tick(0)
        self.settled.set()
        await self.stopping.wait()

    async def shutdown(self, sockets=None):
        for server in self.servers:
            server.close()
        for connection in list(self.server_state.connections):
            connection.shutdown()
        if self.server_state.tasks:
            await asyncio.wait(self.server_state.tasks, timeout=1)
        for task in self.server_state.tasks:
            task.cancel()
        await self.lifespan.shutdown()


class _CompiledStatements(dict):
    """SQLAlchemy's cache of SQL. Its keys begin with one engine's dialect; these with the name."""

    def get(self, key):
        return super().get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


# What takes a server a while to build on first use, and is the same for every site.
_statements, _included_routers = _CompiledStatements(), {}


def _create_engine(url, **options):
    engine = create_engine(url, execution_options={"compiled_cache": _statements}, **options)
    if engine.name == "sqlite":
        # No power is cut here, so no commit need wait for the disk.
        event.listen(engine, "connect", lambda link, _: link.execute("PRAGMA synchronous=OFF"))
    return engine


def _share_routers(routes):
    for index, route in enumerate(routes):
        if router := getattr(route, "original_router", None):
            routes[index] = _included_routers.setdefault(id(router), route)


@contextmanager
def hosting(database, **settings):
    app = create_app(Settings(database, **{"rate_limit": False, "ready_deals": 0} | settings))
    _share_routers(app.router.routes)
    server = _PromptServer(app)
    loop = server.config.get_loop_factory()()

    def serve(listener):
        try:
            with asyncio.Runner(loop_factory=lambda: loop) as runner:
                runner.run(server.serve([listener]))
        finally:
            server.settled.set()

    with socket.create_server(("127.0.0.1", 0)) as listener, ExitStack() as stack:
        stack.enter_context(patch("app.workers.pool.SolverProcess", BorrowedProcess))
        stack.enter_context(patch("app.db.engine.create_engine", _create_engine))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=serve, args=[listener])
        thread.start()
        server.settled.wait()
        assert server.started
        stack.callback(thread.join)
        stack.callback(loop.call_soon_threadsafe, server.stopping.set)
        port = listener.getsockname()[1]
        DATABASES[port] = database
        site = Site(app, f"http://127.0.0.1:{port}", stack)
        site.loop = loop
        site.services.passwords._hasher = QUICK_HASHER
        yield site
