import re
import tempfile
from html import unescape

import pytest

from app import clock
from app.admin import log
from app.admin.figures import figures
from app.db.migrate import migrate
from app.db.tables import admin_log, games, site_codes, winnable_deals
from app.maintenance.cleanup import clear_away
from app.web import addresses
from tests.support.admin import act, administrator, change, id_of, visit
from tests.support.client import ok, refusal
from tests.support.server import wait_for
from tests.support.site import hosting


def words(html):
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())


def logged(admin, query=""):
    section = visit(admin, f"/admin{query}").text.partition('id="log"')[2]
    return [words(entry) for entry in re.findall(r"<li>(.*?)<small>", section, re.DOTALL)]


def test_a_guest_is_found_by_the_name_that_they_see(host, ann):
    ann.deal("golf")
    for player in (host, ann):
        player.headers["Patience-Language"] = "ru"
    name = ann.read("/account")["name"]
    assert not name.isascii()
    assert [found["name"] for found in host.read("/admin/players", name=name)["players"]] == [name]


def test_a_player_is_found_renamed_helped_and_removed_and_the_log_says_so(site, host, ann, bob):
    ann.register("100% <Ann>")
    ann.deal("golf")
    (found,) = host.read("/admin/players", name="% <ANN")["players"]
    assert (found["name"], found["games"], found["is_guest"]) == ("100% <Ann>", 1, False)
    assert host.read("/admin/players", name="_")["players"] == []
    path = f"/players/{found['id']}"
    refusal(act(host, f"PATCH {path}", name="hilda"), 409, "name_taken")
    ok(act(host, f"PATCH {path}", name="Nan"))
    code = ok(act(host, f"POST {path}/recovery-code"), 201)["recovery_code"]
    ok(bob.post("/recoveries", json={"name": "Nan", "code": code, "password": "a new horse"}))
    assert logged(host)[:2] == ["Made a recovery code for Nan.", "Renamed 100% <Ann> to Nan."]

    ok(act(host, f"DELETE {path}"), 204)
    refusal(act(host, f"DELETE {path}"), 404)
    refusal(bob.get("/account"), 401)
    assert site.rows(games) == []
    assert logged(host) == [
        "Removed Nan.",
        "Made a recovery code for Deleted player.",
        "Renamed Deleted player.",
        "Made Hilda an administrator.",
    ]


def test_every_action_has_a_sentence_and_is_kept_for_a_year(site, time, host):
    with site.database.writing() as connection:
        for action in [*log.Action] * 2:
            log.note(connection, None, action, id_of(host), "x")
    older = re.search(r"\?before=\d+", visit(host, "/admin").text)[0]
    sentences = logged(host) + logged(host, older)
    assert len(sentences) == 2 * len(log.Action) + 1
    assert len(set(filter(None, sentences))) == len(log.Action)
    time.passes(log.KEPT)
    change(host, notice="Back soon")
    site.run(clear_away(site.database))
    assert logged(host) == ["Put up the notice “Back soon”."]


def test_settings_show_at_once_as_text_and_outlast_a_restart(database_url, site, host, ann):
    change(host, name="<Den>", notice="Tea & <b>cards", contact="<hilda@example.org>")
    before = site.rows(admin_log)
    for bad in ({"notice": "x" * 301}, {"contact": "a\0"}, {"timezone": "Mars"}):
        refusal(act(host, "PATCH /site", name="Other", **bad), 422)
    change(host, name="<Den>")
    assert site.rows(admin_log) == before
    with hosting(database_url) as restarted:
        for stranger in (ann, restarted.visitor()):
            page = visit(stranger, "/privacy").text
            for text in ("Privacy · &lt;Den&gt;", "Tea &amp; &lt;b&gt;cards", "&lt;hilda@"):
                assert text in page


def test_days_are_those_of_the_sites_time_zone(site, time, host, ann, bob):
    change(host, timezone="pacific/auckland")
    assert clock.zone_name() == "Auckland time"
    time.passes(clock.end_of(clock.today()) - time.millis - clock.MINUTE)
    for player in (ann, ann, bob):
        player.play(player.deal("golf"), "draw")
    late = bob.deal("golf")
    ann.deal("golf")
    time.passes(clock.MINUTE)
    bob.play(late, "draw")
    with site.database.reading() as connection:
        counted = figures(connection)
    assert [day[1:] for day in counted.days[:3]] == [(1, 0, 1), (2, 3, 3), (0, 0, 0)]
    assert counted[:3] == (1, 2, 4)
    assert counted.database_bytes > 100_000

    change(host, timezone="Europe/Paris")
    page = visit(host, "/admin").text
    assert "It holds from 4 Jan 2030, 11:00 UTC" in words(page)
    assert not any(game.seed in page for game in site.rows(games))


def test_a_backup_can_be_restored_and_has_no_code_or_ready_deal(
    site, host, ann, tmp_path, monkeypatch
):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    game = ann.play(ann.deal("golf"), "draw")
    site.keep_winnable_ready("golf")
    ok(act(host, "POST /invitations"), 201)
    answer = act(host, "POST /backup")
    assert answer.headers["cache-control"] == "no-store"
    for secret in (site.rows(site_codes)[0].code_hash, site.rows(winnable_deals)[0].seed):
        assert secret.encode() not in answer.content
    assert logged(host)[0] == "Downloaded a backup."
    wait_for(lambda: not any(scratch.iterdir()))

    (file := tmp_path / "backup.db").write_bytes(answer.content)
    migrate(f"sqlite:///{file}")
    with hosting(f"sqlite:///{file}") as restored:
        again = restored.visitor(cookies=ann.cookies).play(game, "draw")
    assert (again["version"], again["ranked"]) == (2, False)


PROXIED = {"X-Forwarded-For": "198.51.100.7", "X-Forwarded-Proto": "https"}
PUBLIC = {"public_url": "https://cards.example.org"}


@pytest.mark.parametrize(
    ("settings", "cases"),
    [
        (
            {},
            [
                ({}, "No. Only this computer", False),
                (PROXIED, "Not by its links", False),
                (PROXIED | {"Host": "cards.example.org"}, "Yes, as far as", True),
                ({"Host": "cards.example.org"}, "not safely", True),
            ],
        ),
        (
            {"host": "0.0.0.0"},
            [({}, "own network", True), ({"Host": "den.local:8000"}, "own network", True)],
        ),
        (PUBLIC, [({}, "Perhaps", True)]),
        ({"public_url": "http://localhost:8000"}, [({}, "No. Only this computer", False)]),
    ],
)
def test_the_page_says_who_can_reach_the_site(sqlite_url, monkeypatch, settings, cases):
    monkeypatch.setattr(addresses, "network_address", lambda: "192.168.1.20")
    with hosting(sqlite_url, **settings) as site:
        host = administrator(site, "Hilda")
        token = {"Authorization": f"Bearer {host.cookies['patience']}"}
        for headers, verdict, has_qr in cases:
            page = visit(host, "/admin", headers=headers | token).text
            assert verdict in page
            assert ('class="qr"' in page) == has_qr
