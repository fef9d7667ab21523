import re

import pytest

from app import clock
from app.admin.entry import INVITATION_LIFETIME
from app.db.tables import players, site_settings
from tests.support.admin import act, change, visit
from tests.support.client import ok, refusal
from tests.support.clubs import open_club, try_to_join
from tests.support.racing import open_race
from tests.support.server import wait_for
from tests.support.site import hosting

# All that a stranger gets an answer from. Whatever is added here must show no player's name.
OPEN_TO_STRANGERS = {
    *("/account", "/pair", "/privacy", "/invitation", "/set-up", "/robots.txt", "/sitemap.xml"),
    *("/healthz", "/favicon.ico", "/service-worker.js", "/offline/kit.json", "/api/rules"),
    *("/api/account/stake", "/api/sessions/ended", "/clubs", "/card"),
    *("/static/manifest.webmanifest", "/static/{fingerprint}/manifest.webmanifest"),
}


def every_route(site):
    for included in site.app.routes:
        if router := getattr(included, "original_router", None):
            yield from ((method, r.path) for r in router.routes for method in r.methods)


def test_no_route_shows_a_stranger_a_name_or_makes_them_a_player(site, host, ann, bob, golf_seed):
    ann.register("Annabel")
    game = ann.win(ann.deal("golf"))
    ok(ann.ask(game, "share"))
    real = {
        "game_id": game["id"],
        "challenge_id": ok(ann.ask(game, "challenge"), 201)["id"],
        "race_id": open_race(ann).rpartition("/")[2],
        "name": "annabel",
        "game": "golf",
    }
    assert "Annabel" in visit(bob, "/leaderboard?game=golf").text
    change(host, invite_only=True, notice="Well done, Annabel")
    before, answering = site.rows(players), set()
    bodies = ({"game": "golf"}, {"join": True}, {"name": "Eve", "password": "long enough"}, {})
    for method, pattern in every_route(site):
        path = re.sub(r"\{(\w+).*?\}", lambda part: real.get(part[1], "1"), pattern)
        for body in [None] if method == "GET" else bodies:
            answer = bob.request(method, site.url + path, json=body)
            assert not re.search("Annabel|Hilda", answer.text), path
            if answer.is_success:
                answering.add(pattern)
    assert answering - OPEN_TO_STRANGERS == {"/api/offline"}
    assert site.rows(players) == before
    assert "<loc>" not in visit(bob, "/sitemap.xml").text
    assert visit(bob, "/robots.txt").text.endswith("Disallow: /\n")
    assert "og:" not in visit(bob, f"/games/{game['id']}/replay").text

    assert ann.play(ann.deal("golf"), "draw")
    ok(bob.sign_in("Annabel"))
    assert [row["player"] for row in bob.board()] == ["Annabel"]


def test_a_stranger_who_was_watching_is_cut_off(site, host, ann, bob):
    race = open_race(ann)
    with bob.events(race) as events:
        next(events)
        change(host, invite_only=True)
        ok(host.post(f"{race}/join"))
        assert list(events) == []


def test_an_invitation_lets_people_in_for_a_week_or_until_withdrawn(site, host, ann, bob, time):
    change(host, invite_only=True)

    def invite():
        invitation = ok(act(host, "POST /invitations"), 201)
        assert invitation["qr"] is None
        return {"code": invitation["url"].removeprefix(f"{site.url}/invitation#")}

    first = invite()
    for player in (ann, bob, bob):
        ok(player.post("/invitations/redeem", json=first))
    assert len(site.rows(players)) == 3
    assert "Welcome back" not in visit(bob, "/").text
    ann.register("Ann")
    time.passes(INVITATION_LIFETIME - clock.MINUTE)
    second = invite()
    time.passes(clock.MINUTE)
    refusal(site.visitor().post("/invitations/redeem", json=first), 422, "wrong_code")
    ok(site.visitor().post("/invitations/redeem", json=second))
    ok(act(host, "DELETE /invitations"), 204)
    refusal(site.visitor().post("/invitations/redeem", json=second), 422, "wrong_code")
    assert bob.deal("golf")
    assert "Welcome back" in visit(bob, "/").text


def test_a_worker_that_has_not_heard_yet_makes_no_player(site, ann):
    assert visit(ann, "/").status_code == 200
    with site.database.writing() as connection:
        connection.execute(site_settings.update().values(invite_only=True))
    refusal(ann.post("/games", json={"game": "golf"}), 403, "invite_only")


@pytest.mark.postgres
@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_another_node_hears_of_a_change_at_once(database_url, host):
    with hosting(database_url) as other:
        stranger = other.visitor()
        for name in ("The Den", "The Attic"):
            change(host, name=name, invite_only=True)
            # Sooner than it would look by itself.
            wait_for(lambda name=name: name in visit(stranger, "/").text, 20)
        refusal(stranger.get("/leaderboard?game=golf"), 403, "invite_only")


def test_a_clubs_link_and_its_cards_let_newcomers_in(site, host, ann, bob):
    club = open_club(host)
    change(host, invite_only=True)
    code = host.read(club)["code"]
    refusal(try_to_join(ann, "wrong", "Ann"), 404)
    assert "The Aces" in visit(ann, f"/clubs/join/{code}").text
    ok(try_to_join(ann, code, "Ann"))
    (card,) = ok(host.post(f"{club}/members", json={"names": "Bob"}), 201)["cards"]
    ok(bob.post("/cards/redeem", json={"code": card["code"]}))
    assert len(bob.read(club)["round"]["standings"]) == 3
