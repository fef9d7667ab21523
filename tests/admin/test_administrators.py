"""Who gets to be an administrator, and who does not."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.admin.administrators import SET_UP_LIFETIME, offer_set_up
from app.db.tables import players
from tests.support.admin import act, administrator, id_of, visit
from tests.support.client import PASSWORD, Client, ok, refusal
from tests.support.commands import complaint, patience
from tests.support.server import QUIET, serving

ACCOUNT = {"name": "Hilda", "password": PASSWORD}


def set_up_code(site):
    with site.database.writing() as connection:
        return offer_set_up(connection)


def test_serve_prints_a_link_that_works_once_on_an_invite_only_site(tmp_path):
    flags = (*QUIET, "--invite-only", "--access-log")
    with serving(tmp_path, flags=flags) as server, Client(server.url) as host:
        (code,) = re.findall(rf"^{server.url}/set-up#(\w+)$", server.log, re.MULTILINE)
        refusal(host.post("/account", json=ACCOUNT), 403, "invite_only")
        assert ok(host.post("/set-up", json=ACCOUNT | {"code": code}))["recovery_code"]
        assert visit(host, "/admin").status_code == 200
        assert "--invite-only" in refusal(act(host, "PATCH /site", invite_only=False), 409)
        host.cookies.clear()
        refusal(host.post("/set-up", json=ACCOUNT | {"name": "Eve", "code": code}), 422)
        assert server.log.count(code) == 1


def test_a_set_up_code_lasts_an_hour_and_one_use_ends_them_all(site, ann, bob, time):
    old = set_up_code(site)
    time.passes(SET_UP_LIFETIME - 1000)
    codes = set_up_code(site), set_up_code(site)
    time.passes(1000)
    for wrong in (old, ""):
        refusal(ann.post("/set-up", json=ACCOUNT | {"code": wrong}), 422, "wrong_code")
    refusal(ann.post("/invitations/redeem", json={"code": codes[0]}), 422, "wrong_code")
    refusal(ann.post("/set-up", json={"code": codes[0], "name": "A"}), 422, "bad_password")
    assert site.rows(players) == []

    ann.register("Ann")
    bob.register("Bob")
    with ThreadPoolExecutor() as threads:
        answers = threads.map(
            lambda p, code: p.post("/set-up", json={"code": code}), (ann, bob), codes
        )
        assert sorted(answer.status_code for answer in answers) == [200, 422]
    assert sorted(row.is_admin for row in site.rows(players)) == [False, True]
    assert set_up_code(site) is None


@pytest.mark.sqlite_only
def test_others_find_nothing_and_every_change_takes_the_password(site, host, ann, bob):
    ann.register("Ann")
    described = visit(host, "/openapi.json").json()["paths"]
    calls = [
        (method, path.replace("{player_id}", str(id_of(ann))))
        for path, methods in described.items()
        for method in methods
        if path.startswith("/api/admin/")
    ]
    pages = [("get", path) for path in ("/admin", "/admin/players", "/admin/players/1")]
    assert len(calls) == 9
    for method, path in calls + pages:
        for other in (ann, bob):
            answer = other.request(method, site.url + path, json={"password": PASSWORD})
            assert answer.status_code == 404
        body = {"password": "not the password"} | ({"name": "X"} if method == "patch" else {})
        answer = host.request(method, site.url + path, json=body)
        assert answer.status_code == (200 if method == "get" else 403)


def test_one_administrator_cannot_take_over_another(site, host, ann, bob):
    ann.register("Ann")
    path = f"/players/{id_of(ann)}"
    kept = ok(act(host, f"POST {path}/recovery-code"), 201)["recovery_code"]
    ok(act(host, f"POST {path}/admin"), 204)
    recovery = {"name": "Ann", "code": kept, "password": "another horse"}
    refusal(bob.post("/recoveries", json=recovery), 401, "wrong_code")
    refusal(act(host, f"POST {path}/recovery-code"), 403, "is_admin")
    refusal(act(host, f"PATCH {path}", name="Nan"), 403, "is_admin")
    refusal(act(host, f"DELETE {path}"), 403, "is_admin")
    assert visit(ann, "/admin").status_code == 200


def test_of_two_administrators_who_leave_at_once_one_stays_with_their_games(site, host):
    both = host, administrator(site, "Hugo")
    games = [admin.deal("golf") for admin in both]
    with ThreadPoolExecutor() as threads:
        leaving = threads.map(
            lambda admin: admin.request("DELETE", "/account", json={"password": PASSWORD}), both
        )
        statuses = [answer.status_code for answer in leaving]
    assert sorted(statuses) == [204, 409]
    last = statuses.index(409)
    assert both[last].reload(games[last])
    assert visit(both[last], "/admin").status_code == 200


def test_commands_make_and_revoke_an_administrator(site, database_url, ann, bob):
    ann.register("Ann")
    bob.deal("golf")
    at = ("--database", database_url)
    assert "guest cannot" in complaint("make-admin", bob.read("/account")["name"], *at)
    assert "not an administrator" in complaint("revoke-admin", "Ann", *at)
    assert patience("make-admin", "ann", *at).exit_code == 0
    assert "The command line" in visit(ann, "/admin").text
    assert patience("revoke-admin", "ann", *at).exit_code == 0
    assert visit(ann, "/admin").status_code == 404
    assert set_up_code(site)
