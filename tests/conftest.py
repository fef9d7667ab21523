"""Fixtures for tests of the server. With --postgres, those that use a database run on both.

The server is imported where it is used: xdist reads this file before it starts any worker.
"""

import gc
import random
import shutil
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from app import clock
from tests.support.solvers import stop_spare_processes

# It has no examples to run, and importing `preloaded` takes seconds.
collect_ignore = ["support"]

OPT_IN = {
    "postgres": "also run on PostgreSQL, whose server must be installed",
    "engines": "also play in Firefox and WebKit, which must be installed with their drivers",
    "long": "also run the few tests that take longest",
    "wheel": "also build a wheel, and play a game with it",
}


def pytest_addoption(parser):
    for name, meaning in OPT_IN.items():
        parser.addoption(f"--{name}", action="store_true", help=meaning)


def pytest_configure(config):
    # As in a server: collections come more rarely, and spare all that was loaded.
    gc.set_threshold(20_000, 20, 20)
    for name in OPT_IN:
        config.addinivalue_line("markers", f"{name}: runs only with --{name}")
    config.addinivalue_line(
        "markers", "sqlite_only: no database matters to it, and others run its queries on both"
    )


def pytest_collection_modifyitems(config, items):
    off = [name for name in OPT_IN if not config.getoption(name)]

    def is_left_out(item):
        has = item.get_closest_marker
        return any(map(has, off)) or (has("postgres") and has("sqlite_only"))

    items[:] = [item for item in items if not is_left_out(item)]


def pytest_collection_finish():
    gc.freeze()


def pytest_sessionfinish():
    stop_spare_processes()


@pytest.fixture(scope="session", autouse=True)
def forked_servers(pytestconfig):
    from tests.support.forking import preload, start_or_fork

    preload(with_kit=pytestconfig.getoption("long"))
    with patch("tests.support.server.start_process", start_or_fork):
        yield


@pytest.fixture(scope="session")
def cluster():
    from tests.support.postgres import running_cluster

    with running_cluster() as cluster:
        yield cluster


@pytest.fixture(scope="session")
def postgres_template(cluster):
    from app.db.migrate import migrate

    url = cluster.new_database()
    migrate(url)
    return url


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    from app.db.migrate import migrate

    file = tmp_path_factory.mktemp("template") / "patience.db"
    migrate(f"sqlite:///{file}")
    return file


@pytest.fixture
def sqlite_url(tmp_path, sqlite_template):
    return f"sqlite:///{shutil.copy(sqlite_template, tmp_path)}"


@pytest.fixture
def postgres_url(cluster, postgres_template):
    return cluster.new_database(like=postgres_template)


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def site(database_url):
    from tests.support.site import hosting

    with hosting(database_url) as site:
        yield site


@pytest.fixture
def ann(site):
    return site.visitor()


@pytest.fixture
def bob(site):
    return site.visitor()


@pytest.fixture(autouse=True)
def same_deals(request, monkeypatch):
    """A test's secret deals are the same in every run, so that no rare one can fail it.

    This does not reach a server in another process.
    """
    chance = random.Random(request.node.nodeid)
    seeded = SimpleNamespace(token_hex=lambda size: chance.randbytes(size).hex())
    monkeypatch.setattr("app.play.dealing.secrets", seeded)


@pytest.fixture
def golf_seed(monkeypatch):
    """Every secret seed is Golf's known winning deal."""
    from tests.support.site import winning_deck

    seed = winning_deck("golf")
    monkeypatch.setattr("app.play.dealing.secret_seed", lambda: seed)
    return seed


class Time:
    """Stands still, at noon on a Wednesday, but for a millisecond at each look."""

    def __init__(self):
        self.millis = 1_893_499_200_000 + clock.DAY

    def now(self):
        self.millis += 1
        return self.millis

    def passes(self, millis):
        self.millis += millis


@pytest.fixture
def time(monkeypatch):
    fake = Time()
    monkeypatch.setattr(clock, "now", fake.now)
    return fake
