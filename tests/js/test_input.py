"""The table's input modules, run by Node against a real server, with no browser."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from playwright._impl._driver import compute_driver_executable

from tests.support.site import hosting
from tests.support.spiders import beside_a_space

HERE = Path(__file__).parent


@pytest.mark.parametrize("script", sorted(path.name for path in HERE.glob("*.test.js")))
def test_in_node(sqlite_url, script):
    # Playwright brings a Node of its own, so none need be installed.
    node, _ = compute_driver_executable()
    spider = json.dumps(beside_a_space())
    with hosting(sqlite_url) as site:
        player = site.visitor()
        player.deal()
        cookie = "; ".join(f"{name}={value}" for name, value in player.cookies.items())
        run = subprocess.run(
            [node, "--test-reporter=spec", HERE / script],
            env=os.environ
            | {"TABLE_URL": site.url, "TABLE_COOKIE": cookie, "TABLE_SPIDER": spider},
            capture_output=True,
            encoding="utf-8",
            check=False,
            timeout=600,
        )
    print(run.stdout, run.stderr)
    assert run.returncode == 0
