"""The pages of a server on which players with awkward names have done everything."""

import re
from contextlib import closing
from html import unescape
from urllib.parse import urldefrag, urljoin
from urllib.robotparser import RobotFileParser

import httpx
import pytest
from playwright.sync_api import expect
from sqlalchemy import func, select

from app.db.database import Database
from app.db.tables import games, players, races
from tests.browser.pages.checks import assert_sound
from tests.browser.pages.scenes import FORMULA, HEBREW, MARKUP, fill

WITH_ALL_NAMES = {"high scores", "win rates", "daily board", "races"}
WITH_ALL_NAMES |= {"race lobby", "race running", "race over"}

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def server(new_server):
    return new_server


@pytest.fixture(scope="module")
def scenes(server):
    return fill(server)


def test_filled_pages_are_accessible_and_fit_and_keep_names_as_text(page, scenes):
    for scene, (person, path) in scenes.items():
        assert person.use(page).goto(path).ok
        if "#pair" in path:
            expect(page.locator("#pairing-code")).to_be_visible()
        assert_sound(page)
        expect(page.locator("#who bdi")).to_have_text(person.name)
        assert "x" not in page.locator("b").all_text_contents(), scene
        names = set(page.locator("main bdi").all_text_contents())
        if scene in WITH_ALL_NAMES:
            assert {MARKUP, FORMULA, HEBREW} <= names, scene
        elif scene in ("challenge sent", "challenge over"):
            assert names == {MARKUP, FORMULA}, scene


def stored(server):
    with closing(Database(server.database)) as database, database.reading() as connection:
        count = select(func.count()).select_from
        return [connection.scalar(count(table)) for table in (players, games, races)]


def crawl(server, starts):
    """Pages found by following our own links, heedless of robots.txt. One day stands for all."""
    waiting, seen, found = list(starts), set(), []
    with httpx.Client(base_url=server.url, verify=False, follow_redirects=True) as client:
        while waiting:
            path = urldefrag(waiting.pop()).url
            if (shape := re.sub(r"day=[\d-]+", "day", path)) in seen:
                continue
            seen.add(shape)
            answer = client.get(path)
            assert answer.is_success, path
            if "html" in answer.headers["content-type"]:
                found.append(path)
            links = re.findall(r'<a [^>]*?href="([^"]*)"', answer.text)
            addresses = (urljoin(path, unescape(link)) for link in links)
            waiting += [one for one in addresses if urljoin(server.url, one).startswith(server.url)]
    return found


def test_a_crawler_creates_nothing_even_if_it_runs_scripts(page, server, scenes):
    before = stored(server)
    shared = [path for name, (_, path) in scenes.items() if name.startswith(("race ", "challenge"))]
    found = crawl(server, ["/", *shared])
    assert {"/rules/scorpion", "/leaderboard", "/daily/golf", "/account"} <= set(found)
    assert not [path for path in found if path.startswith("/play/")]
    # Pages of one kind run the same scripts.
    kinds = {re.sub(r"^(/\w+/)[\w-]+|\?.*", r"\1", path): path for path in found}
    writes = []
    page.on("request", lambda request: request.method != "GET" and writes.append(request.url))
    for path in [*kinds.values(), "/account#pair", "/pair#ABCD2345"]:
        page.goto(path)
    assert (writes, page.context.cookies(), stored(server)) == ([], [], before)


def test_robots_are_kept_from_dealing(server):
    robots = RobotFileParser()
    robots.parse(httpx.get(f"{server.url}/robots.txt", verify=False).text.splitlines())
    assert robots.can_fetch("*", "/rules/golf")
    assert not robots.can_fetch("*", "/play/golf")
