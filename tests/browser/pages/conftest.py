import pytest

from tests.browser.pages.people import Person
from tests.support.server import serving


@pytest.fixture(scope="module")
def new_server(tmp_path_factory):
    """For a module that needs the boards, the ready deals or the race lobbies to itself."""
    with serving(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def guest(server):
    return Person(server)
