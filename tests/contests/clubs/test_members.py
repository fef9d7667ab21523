import pytest

from app import clock
from app.contests.clubs import members
from app.db.tables import club_members, metadata, players
from app.maintenance.cleanup import clear_away
from tests.support.client import PASSWORD, ok, refusal
from tests.support.clubs import (
    UNTIL_MONDAY,
    begin,
    member_id,
    moves_that_clear,
    open_club,
    table_of,
    try_to_join,
)
from tests.support.pages import text_of


def names_in(viewer, club):
    return [row["name"] for row in viewer.read(club)["round"]["standings"]]


@pytest.mark.parametrize(
    "fields",
    [{"name": " "}, {"deals": 8}, {"games": []}, {"games": [{"game": "chess"}]}, {"level": "x"}],
)
def test_a_club_with_bad_terms_is_refused(ann, club, fields):
    refusal(ann.post("/clubs", json={"name": "A", "games": [{"game": "golf"}], **fields}), 422)


def test_joining_needs_the_present_code_a_free_nickname_and_an_open_club(site, ann, bob, club):
    old, new = ann.read(club)["code"], ok(ann.post(f"{club}/code"))["code"]
    refusal(try_to_join(bob, old, "Bo"), 404, "wrong_code")
    refusal(try_to_join(bob, new, "ANN"), 409, "nickname_taken")
    refusal(try_to_join(bob, new, ""), 422, "bad_name")
    assert len(site.rows(players)) == 1
    joined = ok(try_to_join(bob, f" {new[:4]}-{new[4:].lower()}", "<b>Bo"))
    assert (joined["code"], joined["members"], len(joined["round"]["deals"])) == (None, None, 5)
    assert "You play as <b>Bo ." in text_of(bob, club)
    refusal(bob.post("/clubs", json={"name": "A", "games": [{"game": "golf"}]}), 403, "no_account")

    ok(ann.patch(club, json={"closed": True}))
    refusal(try_to_join(site.visitor(), new, "Cy"), 403, "club_closed")
    ok(try_to_join(bob, new, "Bo again"))
    assert names_in(ann, club) == ["<b>Bo", "Ann"]


def test_the_limits_on_members_and_clubs(site, ann, bob, club, monkeypatch):
    names = "\n".join(f"Pupil {number}" for number in range(members.MOST_MEMBERS))
    assert "at most 50" in refusal(ann.post(f"{club}/members", json={"names": names}), 409)
    monkeypatch.setattr(members, "MOST_MEMBERS", 1)
    refusal(try_to_join(bob, ann.read(club)["code"], "Bo"), 409, "club_full")
    monkeypatch.setattr(members, "MOST_CLUBS", 1)
    monkeypatch.setattr(site.app.state.limiter, "enabled", True)
    refusal(ann.post("/clubs", json={"name": "A", "games": [{"game": "golf"}]}), 409)


def test_who_leaves_stays_in_past_rounds_and_gets_no_second_try_by_coming_back(ann, club, member):
    bo = member("Bo")
    bo.win(begin(bo, club))
    ok(ann.post(f"{club}/rounds"))
    game, him = bo.win(begin(bo, club)), f"{club}/members/{member_id(ann, club, 'Bo')}"
    ann.win(ann.play(begin(ann, club), "draw", "undo"))
    refusal(ann.patch(him, json={"nickname": "ann"}), 409, "nickname_taken")
    ok(ann.patch(him, json={"nickname": "Bodo"}))
    ok(bo.delete(him), 204)
    after = ann.read(club)
    assert table_of(after["round"]) == [(1, "Ann", 13)]
    assert table_of(after["past"][0]) == [(1, "Bodo", 13), (2, "Ann", 0)]
    ok(try_to_join(bo, after["code"], "Bo"))
    assert ok(bo.post(f"{club}/deals/1"))["id"] == game["id"]


def test_the_club_is_handed_over_and_deleted(site, ann, club, member):
    bo = member("Bo")
    heir = {"member_id": member_id(ann, club, "Bo")}
    refusal(ann.delete(f"{club}/members/{member_id(ann, club, 'Ann')}"), 409, "is_organiser")
    refusal(ann.post(f"{club}/organiser", json=heir), 409, "no_account")
    bo.register("Bob")
    assert ok(ann.post(f"{club}/organiser", json=heir))["code"] is None
    game = ann.play(begin(ann, club), "draw")
    ok(bo.delete(club), 204)
    refusal(ann.get(club), 404)
    assert ann.reload(game)["status"] == "lost"
    tables = [table for name, table in metadata.tables.items() if name.startswith(("club", "aud"))]
    assert not any(map(site.rows, tables))


def test_a_deleted_member_leaves_nameless_points_and_an_organiser_an_heir(site, ann, club, member):
    bo, cy, pupil = member("Bo"), member("Cy"), site.visitor()
    (card,) = ok(ann.post(f"{club}/members", json={"names": "Pupil"}), 201)["cards"]
    ok(pupil.post("/cards/redeem", json={"code": card["code"]}))
    account = {"name": "Pupil", "password": PASSWORD, "card": card["code"]}
    ok(pupil.post("/account", json=account), 201)
    bo.win(begin(bo, club))
    ok(ann.post(f"{club}/rounds"))
    bo.play(begin(bo, club), "draw")
    ok(bo.delete("/account"), 204)
    assert table_of(cy.read(club)["past"][0])[0] == (1, "Deleted player", 13)
    assert "Bo" not in {row.nickname for row in site.rows(club_members)}

    cy.register("Cyril")
    assert "The Aces" in text_of(ann, "/account")
    ok(ann.request("DELETE", "/account", json={"password": PASSWORD}), 204)
    assert (cy.read(club)["is_organiser"], names_in(cy, club)) == (True, ["Cy", "Pupil"])
    ok(cy.request("DELETE", "/account", json={"password": PASSWORD}), 204)
    refusal(pupil.get(club), 404)


def test_a_guest_who_signs_in_brings_the_membership_but_no_second_try(site, ann, bob, club, member):
    bob.register("Bob")
    guest = member("Bo")
    game = guest.win(begin(guest, club))
    ok(guest.sign_in("Bob"))
    assert ok(bob.post(f"{club}/deals/1"))["id"] == game["id"]

    ann.play(begin(ann, club), "resign")
    twin = member("Twin")
    twin.win(begin(twin, club))
    second = twin.play(begin(twin, club, 2), *moves_that_clear(7), "resign")
    ok(twin.sign_in("Ann"))
    assert ok(ann.post(f"{club}/deals/2"))["id"] == second["id"]
    assert table_of(ok(ann.post(f"{club}/rounds"))["past"][0]) == [(1, "Bo", 13), (2, "Ann", 1)]
    assert bob.reload(second)["seed"]


def test_members_who_have_not_played_are_not_cleared_away(site, time, ann, club, member):
    member("Bo")
    ok(ann.post(f"{club}/members", json={"names": "Pupil"}), 201)
    time.passes(UNTIL_MONDAY + 30 * clock.DAY)
    site.run(clear_away(site.database))
    assert names_in(ann, club) == ["Ann", "Bo", "Pupil"]


@pytest.mark.sqlite_only
def test_the_whole_club_sees_a_race_and_joins_it_under_their_nicknames(ann, club, member):
    bo, cy, other = member("Bo"), member("Cy"), open_club(ann, name="Other")
    race = ok(bo.post(f"{club}/races", json={"game": "golf"}), 201)
    assert race["seats"] == 33
    assert "Bo is starting a race of Golf." in text_of(cy, "/")
    assert ann.read(other)["races"] == []
    joined = ok(cy.post(f"/races/{cy.read(club)['races'][0]['id']}/join"))
    assert [player["name"] for player in joined["players"]] == ["Bo", "Cy"]
