import gzip
import re

import pytest
from limits import parse_many
from starlette.requests import Request

from app.rules.cards import DECK
from app.rules.games import GAMES
from app.settings import Settings
from app.web import addresses
from app.web.assets import SPRITES, asset_url
from app.web.limits import Rate
from tests.support.client import ok
from tests.support.site import hosting


@pytest.mark.parametrize(
    ("settings", "host", "url", "reachable"),
    [
        ({}, "127.0.0.1:8000", "http://127.0.0.1:8000", False),
        ({"host": "0.0.0.0"}, "localhost:8000", "http://192.0.2.7:8000", True),
        ({"host": "0.0.0.0"}, "den.example:8000", "http://den.example:8000", True),
        ({"public_url": "https://cards.example"}, "localhost:8000", "https://cards.example", True),
    ],
)
def test_links_are_ones_that_a_phone_can_open(
    database_url, monkeypatch, settings, host, url, reachable
):
    monkeypatch.setattr(addresses, "network_address", lambda: "192.0.2.7")
    with hosting(database_url, **settings) as site:
        ann = site.visitor()
        token = ann.register("Ann")["token"]
        headers = {"Host": host, "Authorization": f"Bearer {token}"}
        pairing = ok(ann.post("/pairings", headers=headers), 201)
    assert (pairing["url"], pairing["reachable"]) == (f"{url}/pair#{pairing['code']}", reachable)


@pytest.mark.parametrize(
    ("arrived_at", "site"),
    [
        ("172.17.0.2", ("http://localhost:8000", False)),
        ("::ffff:127.0.0.1", ("http://192.0.2.7:8000", True)),
    ],
)
def test_a_containers_own_address_is_never_given_out(monkeypatch, arrived_at, site):
    monkeypatch.setattr(addresses, "network_address", lambda: "192.0.2.7")
    scope = {"type": "http", "path": "/", "headers": [(b"host", b"localhost:8000")]}
    request = Request(scope | {"server": (arrived_at, 8000)})
    assert addresses.site_of(request, Settings("", host="::")) == site


def test_files_do_not_count_against_the_rate_of_requests(database_url, monkeypatch):
    monkeypatch.setattr(Rate.REQUESTS, "windows", parse_many("1/hour"))
    with hosting(database_url, rate_limit=True) as site:
        ann, style = site.visitor(), site.url + asset_url("css/base.css")
        asked = [style, style, "/rules", "/rules", style]
        assert [ann.get(url).status_code for url in asked] == [200, 200, 200, 429, 200]


def test_the_policy_lets_older_firefox_draw_the_sprite_and_nothing_foreign(site, ann):
    policy = ann.get(f"{site.url}/").headers["content-security-policy"]
    sources = dict(directive.split(" ", 1) for directive in policy.split("; "))
    assert sources["default-src"] == "'self'"
    assert set(sources.values()) == {"'self'", "'none'"}


def test_only_scripts_and_styles_go_without_the_headers_of_a_page(site, ann):
    for name in ("css/base.css", "js/table/main.js", "cards.svg"):
        headers = ann.get(site.url + asset_url(name)).headers
        for directive in ("default-src 'self'", "frame-ancestors 'none'"):
            assert directive in headers["content-security-policy"]
        assert ("permissions-policy" in headers) == (name == "cards.svg")
    assert ann.get(f"{site.url}/").headers["x-frame-options"] == "DENY"


def test_the_api_reference_has_every_route_and_shape_and_no_dead_link(site, ann):
    description = ann.get(f"{site.url}/openapi.json").json()
    page = ann.get(f"{site.url}/docs").raise_for_status().text
    for path, operations in description["paths"].items():
        for method in operations:
            assert f"<b>{method.upper()}</b> {path}<" in page
    ids = set(re.findall(r' id="([^"]+)"', page))
    assert {f"shape-{name}" for name in description["components"]["schemas"]} <= ids
    assert set(re.findall(r'href="#([^"]+)"', page)) <= ids
    assert "At least 1, at most 100, by default <code>20</code>." in page
    assert not re.search(r'(src|href)="(https?:)?//', page)


def test_assets_are_kept_for_good_only_under_their_own_fingerprint(site, ann):
    current = ann.get(site.url + asset_url("css/base.css"))
    assert "immutable" in current.headers["cache-control"]
    assert current.headers["content-encoding"] == "gzip"
    outdated = ann.get(f"{site.url}/static/0123456789/css/base.css")
    assert (outdated.text, outdated.headers["cache-control"]) == (current.text, "no-cache")
    assert ann.get(f"{site.url}/static/x/%2e%2e/pyproject.toml").status_code == 404


@pytest.mark.parametrize("faces", ["modern", "traditional"])
def test_the_sprite_has_each_face_of_every_card(site, ann, faces):
    sprite = ann.get(site.url + asset_url(SPRITES[faces].name))
    assert sprite.headers["content-type"] == "image/svg+xml"
    ids = set(re.findall(r'<symbol id="([^"]+)"', sprite.text))
    assert {
        f"{face}-{card}" for face in ("card", "compact", "large", "narrow") for card in DECK
    } <= ids
    used = set(re.findall(r'href="#([^"]+)"', sprite.text))
    assert used | {"back-lattice"} <= set(re.findall(r' id="([^"]+)"', sprite.text))
    assert len(gzip.compress(sprite.content)) < 20_000


def test_metrics_are_off_unless_asked_for(site, ann, database_url):
    assert ann.get(f"{site.url}/metrics").status_code == 404
    with hosting(database_url, metrics=True) as measured:
        bob = measured.visitor()
        bob.play(bob.deal(), "draw")
        text = bob.get(f"{measured.url}/metrics").text
    labels = 'method="POST",route="/api/games/{game_id}/moves",status="200"'
    assert f"patience_request_seconds_count{{{labels}}} 1.0" in text
    assert "patience_streams 0.0" in text


def test_the_catalogue_lists_defaults_first(ann):
    games = {game["id"]: game for game in ann.read("/rules")["games"]}
    assert len(games) == len(GAMES)
    assert games["canfield"]["options"]["draw"] == ["3", "1"]
