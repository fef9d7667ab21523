"""A server that each test may stop, and a browser that plays on without it.

Switching offline play on is dear, so it is done once. Each test gets copies of that browser's
profile and of that server's database, at the same address.
"""

import shutil
import tempfile
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.support.browsing import DESKTOP, launch_with_profile
from tests.support.offline import install_pyodide, pyodide, switch_on, wait_until_ready
from tests.support.server import Server, serving
from tests.support.table import STILL

__all__ = ["pyodide"]


class Prepared(NamedTuple):
    profile: Path
    server: Server


@pytest.fixture(scope="package")
def prepared(playwright, pytestconfig, tmp_path_factory):
    profile = tmp_path_factory.mktemp("profile")
    with pytest.MonkeyPatch.context() as monkeypatch:
        install_pyodide(pytestconfig, monkeypatch)
        with (
            serving(tmp_path_factory.mktemp("server")) as server,
            closing(launch_with_profile(playwright, profile, base_url=server.url)) as context,
        ):
            context.request.patch("/api/settings", data={"autoplay": "off"})
            switch_on(context.new_page())
    return Prepared(profile, server)


@pytest.fixture
def server(pyodide, prepared, tmp_path):
    shutil.copytree(prepared.server.folder, tmp_path, dirs_exist_ok=True)
    with serving(tmp_path, port=prepared.server.port) as server:
        yield server


@pytest.fixture
def new_ready_page(playwright, prepared, server, watch, tmp_path):
    """Opens a browser that is ready to play offline, as one and the same guest."""

    def open_page():
        profile = tempfile.mkdtemp(dir=tmp_path)
        shutil.copytree(prepared.profile, profile, symlinks=True, dirs_exist_ok=True)
        context = launch_with_profile(playwright, profile, base_url=server.url, **DESKTOP, **STILL)
        page = watch(context, tolerate="Failed to load resource").new_page()
        page.goto("/offline")
        wait_until_ready(page)
        return page

    return open_page


@pytest.fixture
def page(new_ready_page):
    return new_ready_page()
