import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner
from sqlalchemy import update

from app import clock
from app.accounts.passwords import Passwords
from app.cli import main
from app.db.migrate import migrate
from app.db.tables import players, sign_outs
from app.maintenance.cleanup import IDLE_GUEST_KEPT, SIGN_OUT_KEPT, clear_away
from tests.support.client import PASSWORD, ok, refusal
from tests.support.site import hosting

NEW = "a new password"


@pytest.fixture
def browser(site):
    return site.visitor()


def labels(client):
    return [device["current"] for device in client.read("/devices")["devices"]]


def redeem(client, owner, **fields):
    code = ok(owner.post("/pairings"), 201)["code"]
    return client.post("/pairings/redeem", json={"code": code, **fields})


def sign_out_others(client):
    for device in client.read("/devices")["devices"]:
        if not device["current"]:
            ok(client.delete(f"/devices/{device['id']}"), 204)


WAYS_OUT = {
    "signed out": lambda ann, code: sign_out_others(ann),
    "new password": lambda ann, code: ok(
        ann.post("/account/password", json={"password": PASSWORD, "new_password": NEW}), 204
    ),
    "recovered": lambda ann, code: ok(
        ann.post("/recoveries", json={"name": "Ann", "code": code, "password": NEW})
    ),
    "deleted": lambda ann, code: ok(
        ann.request("DELETE", "/account", json={"password": PASSWORD}), 204
    ),
}


@pytest.mark.sqlite_only
@pytest.mark.parametrize("way", WAYS_OUT)
def test_a_browser_that_was_signed_out_is_told_and_dealt_nothing(site, ann, browser, way):
    code = ann.register("Ann")["recovery_code"]
    ok(redeem(browser, ann))
    game = browser.deal()
    WAYS_OUT[way](ann, code)
    before = site.rows(players)
    for answer in (
        browser.try_move(game, "draw"),
        browser.post("/games", json={"game": "golf"}),
        browser.post("/races", json={"game": "golf"}),
        browser.patch("/settings", json={"theme": "dark"}),
        browser.get("/account/export"),
    ):
        assert "You were signed out" in refusal(answer, 401, "signed_out")
    for path in ("/", "/daily", "/rules", "/nothing", "/play/golf", f"/games/{game['id']}"):
        page = browser.get(site.url + path).text
        assert "You were signed out" in page, path
        assert f"/account?next={path.replace('/', '%2F')}#sign-in" in page
        assert "table/dealing.js" not in page
    assert site.rows(players) == before

    ok(browser.delete("/sessions/ended"), 204)
    browser.deal()
    ok(browser.delete("/sessions/ended"), 204)
    assert browser.read("/account")["is_guest"]


def test_a_guest_who_was_cleared_away_was_not_signed_out(site, ann, browser, time):
    browser.deal()
    ann.deal()
    ok(ann.delete("/account"), 204)
    time.passes(IDLE_GUEST_KEPT + clock.DAY)
    site.run(clear_away(site.database))
    assert (site.rows(players), len(site.rows(sign_outs))) == ([], 1)
    assert "signed out" not in browser.get(site.url).text
    assert browser.reload(browser.deal())["version"] == 0
    time.passes(SIGN_OUT_KEPT)
    site.run(clear_away(site.database))
    assert site.rows(sign_outs) == []


@pytest.mark.sqlite_only
@pytest.mark.parametrize("way", ["password", "code", "recovery"])
def test_a_guest_can_be_left_out(ann, browser, golf_seed, way):
    code = ann.register("Ann")["recovery_code"]
    browser.win(browser.deal("golf"))
    browser.play(browser.deal("golf", seed=1), "draw")
    browser.deal()
    summary = browser.read("/account/stake")
    counts = [summary[name] for name in ("games", "ranked_games", "ranked_wins", "other_devices")]
    assert (counts, summary["best_streak"], summary["on_boards"]) == ([2, 1, 1, 0], 1, True)
    body = {"name": "Ann", "password": PASSWORD, "bring_guest": False}
    if way == "code":
        ok(redeem(browser, ann, bring_guest=False))
    elif way == "password":
        ok(browser.post("/sessions", json=body))
    else:
        ok(browser.post("/recoveries", json=body | {"code": code}))
    assert browser.read("/account")["name"] == "Ann"
    assert browser.read("/games")["games"] == []
    assert [row["player"] for row in browser.board()] == [summary["name"]]


def test_a_stale_form_does_nothing_to_the_next_player(site, ann, browser):
    ann.deal()
    browser.deal()
    page = browser.get(f"{site.url}/account").text
    calls = re.findall(r'data-api="(\w+) /api(\S+\?player=\d+)"', page)
    assert [path.split("?")[0].rstrip("0123456789") for _, path in calls] == [
        *("/account", "/pairings", "/devices/", "/account/profile", "/account")
    ]
    ok(redeem(browser, ann))
    for method, path in calls:
        body = {"name": "Ann", "password": PASSWORD} if method == "POST" else None
        refusal(browser.request(method, path, json=body), 409, "other_player")
    assert len(ann.read("/games")["games"]) == 2


def test_a_pairing_code_ends_with_the_password(ann, bob):
    ann.register("Ann")
    code = ok(ann.post("/pairings"), 201)["code"]
    WAYS_OUT["new password"](ann, None)
    refusal(bob.post("/pairings/redeem", json={"code": code}), 422, "wrong_code")


def test_a_browser_is_listed_once_and_only_for_who_it_is(site, ann, bob, browser):
    ann.deal()
    ok(redeem(ann, ann))
    assert labels(ann) == [True]
    assert "this is your only device" in ann.get(f"{site.url}/account").text
    ann.register("Ann")
    bob.register("Bob")
    ok(browser.sign_in("Ann"))
    ok(browser.sign_in("Ann"))
    assert labels(browser) == [True, False]
    copy = site.visitor(cookies=browser.cookies)
    ok(browser.sign_in("Bob"))
    assert labels(ann) == [True]
    refusal(copy.get("/account"), 401, "signed_out")


@pytest.mark.parametrize("cookie_arrives", [False, True])
def test_a_lost_answer_is_given_again(site, ann, browser, cookie_arrives):
    def twice(path, body, status):
        lost = ok(browser.post(path, json=body), status)
        if not cookie_arrives:
            browser.cookies.clear()
        mistyped = browser.post(path, json=body | {"password": "another one"})
        assert "first try went through" in refusal(mistyped, 401)
        assert ann.post(path, json=body | {"attempt": "other"}).status_code in (401, 409)
        code = ok(browser.post(path, json=body), status)["recovery_code"]
        assert code != lost["recovery_code"]
        assert labels(browser) == [True]
        return code

    code = twice("/account", {"name": "Ann", "password": PASSWORD, "attempt": "one"}, 201)
    recovery = {"name": "Ann", "password": NEW}
    code = twice("/recoveries", recovery | {"code": code, "attempt": "two"}, 200)
    ok(ann.post("/recoveries", json=recovery | {"code": code}))
    assert len(site.rows(players)) == 1


def test_two_tabs_signing_in_at_once_bring_the_guest_once(site, ann, browser):
    # At its real cost, hashing keeps all three requests under way together.
    site.services.passwords = Passwords()
    ann.register("Ann")
    browser.play(browser.deal(), "draw")
    tabs = [site.visitor(cookies=browser.cookies) for _ in range(3)]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda tab: tab.sign_in("Ann").status_code, tabs)) == [200] * 3
    assert ann.read("/stats")["other_played"] == 1


def test_a_stored_twin_of_a_name_still_signs_in(site, ann, bob):
    twin = "a\U000e0100"
    code = bob.register("b")["recovery_code"]
    ann.register("a")
    taken = site.visitor().post("/account", json={"name": twin, "password": PASSWORD})
    refusal(taken, 409, "name_taken")
    with site.database.writing() as connection:
        connection.execute(update(players).filter_by(name="b").values(name=twin, name_key=twin))
    ok(bob.post("/recoveries", json={"name": twin, "code": code, "password": NEW}))
    for typed, password, name in [("A", PASSWORD, "a"), (twin.upper(), NEW, twin)]:
        ok(bob.sign_in(typed, password))
        assert bob.read("/account")["name"] == name


def test_a_page_that_arrives_late_does_not_undo_a_sign_in(site, ann, browser):
    ann.register("Ann")
    browser.register("Bob")
    slow = site.visitor(cookies=browser.cookies).get(f"{site.url}/history")
    ok(browser.sign_in("Ann"))
    browser.cookies.extract_cookies(slow)
    assert browser.read("/account")["name"] == "Ann"


def test_a_guest_who_keeps_coming_back_outlasts_their_first_cookie(site, browser):
    game = browser.deal()
    browser.get(site.url)
    del browser.cookies["patience"]
    assert browser.play(game, "draw")["version"] == 1
    browser.register("Ann")
    browser.get(site.url)
    (device,) = browser.read("/devices")["devices"]
    ok(browser.delete(f"/devices/{device['id']}"), 204)
    assert not browser.cookies


def test_two_servers_on_one_host_name_keep_their_own_guests(site, ann, tmp_path):
    url = f"sqlite:///{tmp_path / 'other.db'}"
    migrate(url)
    here = ann.deal()
    token = ann.cookies["patience"]
    with hosting(url) as other:
        there = other.visitor(cookies=ann.cookies.jar)
        game = there.play(there.deal(), "draw")
        there.register("Ann")
        assert "Ann" in there.get(other.url).text
        assert (ann.play(here, "draw")["version"], there.reload(game)["version"]) == (1, 1)
        assert len(ann.cookies) == 3
        ok(there.request("DELETE", "/account", json={"password": PASSWORD}), 204)
    assert dict(ann.cookies) == {"patience": token}


def test_a_host_resets_a_password_with_a_code_that_works_once(site, ann, bob, database_url):
    old = ann.register("Zoë")["recovery_code"]
    done = CliRunner().invoke(main, ["reset-password", "ZOË", "--database", database_url])
    body = {"name": "Zoë", "password": NEW}
    codes = (old, done.stdout, done.stdout)
    statuses = [bob.post("/recoveries", json=body | {"code": code}).status_code for code in codes]
    assert statuses == [401, 200, 401]
    nobody = CliRunner().invoke(main, ["reset-password", "Bob", "--database", database_url])
    assert (nobody.exit_code, nobody.stderr) == (1, 'patience: No player is called "Bob".\n')


def test_signing_in_leads_back_only_to_our_own_pages(site, ann):
    for wanted, given in [("/play/golf?seed=1",) * 2, ("//a.example", "/"), ("/\\a.example", "/")]:
        assert f'data-go="{given}"' in ann.get(f"{site.url}/account", params={"next": wanted}).text
