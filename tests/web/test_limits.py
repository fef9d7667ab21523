from concurrent.futures import ThreadPoolExecutor

import pytest
from limits import parse_many

from app.contests.races import lobby
from app.play import dealing
from app.web import streams
from app.web.limits import Rate, address_of
from tests.support.client import PASSWORD, ok, refusal
from tests.support.server import wait_for
from tests.support.site import hosting


@pytest.fixture
def site(database_url):
    with hosting(database_url, rate_limit=True) as site:
        yield site


@pytest.fixture
def allow(monkeypatch):
    return lambda rate, count: monkeypatch.setattr(rate, "windows", parse_many(f"{count}/hour"))


def at(address):
    """As the trusted proxy on loopback would name a visitor."""
    return {"X-Forwarded-For": address}


def test_past_a_rate_only_that_address_is_told_to_wait(site, ann, allow):
    allow(Rate.REQUESTS, 2)
    ann.read("/rules")
    ann.read("/rules")
    response = ann.get("/rules")
    assert "Try again in 60 minutes" in refusal(response, 429, "rate_limited")
    assert 3000 < int(response.headers["retry-after"]) <= 3600
    ok(ann.get("/rules", headers=at("192.0.2.1")))


def test_new_guests_are_limited_but_known_ones_play_on(ann, bob, allow):
    allow(Rate.GUESTS, 1)
    ann.deal()
    assert "new players" in refusal(bob.post("/games", json={"game": "golf"}), 429)
    ann.deal()


def test_wrong_guesses_are_limited_and_right_ones_are_free(ann, bob, allow):
    allow(Rate.GUESSES, 2)
    ann.register("Ann")
    for _ in range(3):
        ok(bob.sign_in("Ann"))
    refusal(bob.sign_in("Ann", "a guess"), 401)
    refusal(bob.post("/pairings/redeem", json={"code": "AAAAAAAA"}), 422)
    refusal(bob.sign_in("Ann"), 429)
    refusal(bob.post("/pairings/redeem", json={"code": "AAAAAAAA"}), 429)


def test_a_class_signs_up_mistypes_and_signs_in_at_once(site, ann):
    pupils = {f"Pupil {number}": site.visitor() for number in range(40)}

    def all_at_once(act):
        with ThreadPoolExecutor(40) as pool:
            return {answer.status_code for answer in pool.map(act, pupils, pupils.values())}

    body = {"password": PASSWORD}
    assert all_at_once(lambda name, at: at.post("/account", json=body | {"name": name})) == {201}
    assert all_at_once(lambda name, at: at.sign_in(name, "mistyped")) == {401}
    assert all_at_once(lambda name, at: at.sign_in(name)) == {200}
    assert all_at_once(lambda name, at: at.sign_in("Pupil 1")) == {200}


def test_one_name_gets_ten_guesses_a_minute_and_refused_ones_cost_others_nothing(ann, bob, allow):
    allow(Rate.GUESSES, 12)
    ann.register("Ann")
    bob.register("Bob")
    with ThreadPoolExecutor(10) as pool:
        statuses = pool.map(lambda n: bob.sign_in("ANN", f"guess {n}").status_code, range(30))
        assert sorted(statuses) == [401] * 10 + [429] * 20
    refusal(bob.sign_in("Ann"), 429)
    ok(bob.sign_in("Bob"))
    confirmations = [ann.post("/account/recovery-code", json={"password": "x"}) for _ in range(11)]
    assert [answer.status_code for answer in confirmations] == [403] * 10 + [429]


def test_guesses_at_one_name_are_limited_across_addresses(site, ann, allow):
    allow(Rate.GUESSES_AT_NAME, 2)
    ann.register("Ann")
    guessers = [site.visitor(headers=at(f"192.0.2.{n}")) for n in range(3)]
    assert [g.sign_in("ANN", "a guess").status_code for g in guessers] == [401, 401, 429]
    ok(ann.post("/account/recovery-code", json={"password": PASSWORD}), 201)


def test_long_games_are_charged_by_their_length(ann, allow):
    allow(Rate.COPIED_MOVES, 1500)
    record = "Game: klondike\nSeed: 617\n" + ("draw " * 24 + "redeal ") * 40
    game = ok(ann.post("/records", content=record), 201)
    assert "imported or copied" in refusal(ann.ask(game, "restart", version=1000), 429)
    allow(Rate.REPLAYING, 2)
    ann.read(f"/games/{game['id']}/frames")
    assert "replays" in refusal(ann.get(f"/games/{game['id']}/frames"), 429)


def test_open_games_and_races_have_quotas(ann, monkeypatch):
    monkeypatch.setattr(dealing, "MOST_OPEN_GAMES", 1)
    monkeypatch.setattr(lobby, "MOST_OPEN_RACES", 1)
    game = ann.deal()
    refusal(ann.post("/games", json={"game": "golf"}), 429, "too_many_games")
    ann.play(game, "resign")
    ann.deal()
    ok(ann.post("/races", json={"game": "golf"}), 201)
    refusal(ann.post("/races", json={"game": "golf"}), 429, "too_many_races")


def test_streams_are_limited_and_a_closed_one_makes_room(site, ann, monkeypatch):
    monkeypatch.setattr(streams, "MOST_STREAMS_AN_ADDRESS", 1)
    here = f"/games/{ann.deal()['id']}"
    for _ in range(2):
        with ann.events(here) as events:
            next(events)
            refusal(ann.get(f"{here}/events"), 429, "too_many_streams")
        wait_for(lambda: site.app.state.streams.total == 0)


def test_no_rate_limit_lifts_them(database_url, allow):
    allow(Rate.REQUESTS, 1)
    with hosting(database_url, rate_limit=False) as site:
        assert [site.visitor().get("/rules").status_code for _ in range(2)] == [200, 200]


def test_an_ipv6_household_is_one_address():
    hosts = ["2001:db8::1", "2001:db8::2", "2001:db8:0:1::1", "::ffff:192.0.2.1", "192.0.2.1"]
    one, same, other, mapped, plain = (address_of({"client": (host, 1)}) for host in hosts)
    assert one == same != other
    assert mapped == plain
