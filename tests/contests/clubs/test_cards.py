import pytest

from app.contests.clubs.name_list import read_names
from app.errors import Refusal
from tests.support.client import PASSWORD, ok, refusal
from tests.support.clubs import begin, member_id
from tests.support.pages import html_of


@pytest.fixture
def cards(ann, club):
    made = ok(ann.post(f"{club}/members", json={"names": "Ada\nBen"}), 201)
    return {card["name"]: card for card in made["cards"]}


def scan(device, card):
    return device.post("/cards/redeem", json={"code": card["url"].partition("#")[2]})


def switch(device, player_id):
    return device.post("/sessions/switch", json={"player_id": player_id})


def open_account(device, code):
    return device.post("/account", json={"name": "Ada L", "password": PASSWORD, "card": code})


def id_of(device):
    return device.read("/account/stake")["id"]


def playing_as(device, club):
    return next(row["name"] for row in device.read(club)["round"]["standings"] if row["is_you"])


@pytest.mark.sqlite_only
def test_a_tablet_switches_between_those_who_have_used_it_and_loses_nobody(
    site, ann, club, member, cards
):
    tablet, other, ids, games = member("Gus"), site.visitor(), {}, {}
    for name in ("Gus", "Ada", "Ben"):
        if name in cards:
            ok(scan(tablet, cards[name]))
        ids[name], games[name] = id_of(tablet), tablet.play(begin(tablet, club), "draw")
    for name in ("Ada", "Gus", "Ben"):
        ok(switch(tablet, ids[name]))
        assert ok(tablet.post(f"{club}/deals/1"))["id"] == games[name]["id"]
    refusal(tablet.post(f"{club}/deals/2?player={ids['Ada']}"), 409, "other_player")

    ok(scan(other, cards["Ada"]))
    refusal(switch(other, ids["Ben"]), 422, "not_on_device")
    ok(other.sign_in("Ann"))
    ok(scan(other, cards["Ada"]))
    assert other.reload(games["Ada"])["version"] == 1
    refusal(switch(other, id_of(ann)), 422, "not_on_device")

    ok(tablet.delete(f"/devices/{tablet.read('/devices')['devices'][0]['id']}"), 204)
    ok(scan(tablet, cards["Ben"]))
    refusal(switch(tablet, ids["Ada"]), 422, "not_on_device")


def test_a_tablet_keeps_a_guest_without_a_card_whatever_becomes_of_the_others(
    site, ann, club, member, cards
):
    tablet = member("Gus")
    gus, cookies = id_of(tablet), dict(tablet.cookies)
    ok(scan(tablet, cards["Ada"]))
    ada = id_of(tablet)
    ok(switch(tablet, gus))
    ok(switch(tablet, ada))
    # So it is all the same whether those answers arrived.
    assert dict(tablet.cookies) == cookies

    (new,) = ok(ann.post(f"{club}/cards", json={"member_id": cards["Ada"]["member_id"]}), 201)[
        "cards"
    ]
    assert id_of(tablet) == gus
    refusal(switch(tablet, ada), 422, "not_on_device")

    ok(scan(tablet, new))
    ok(tablet.sign_in("Ann"))
    assert dict(tablet.cookies) != cookies
    ok(switch(tablet, ada))
    refusal(switch(tablet, id_of(ann)), 422, "not_on_device")

    phone = site.visitor()
    ok(scan(phone, new))
    ok(phone.delete(f"/devices/{tablet.read('/devices')['devices'][-1]['id']}"), 204)
    assert id_of(tablet) == gus
    refusal(switch(tablet, ada), 422, "not_on_device")

    ok(scan(tablet, new))
    ok(tablet.request("DELETE", "/account", json={"card": new["code"]}), 204)
    assert playing_as(tablet, club) == "Gus"


def test_without_the_card_a_classmate_can_only_play(site, club, cards):
    tablet, ada = site.visitor(), cards["Ada"]
    ok(scan(tablet, ada))
    for code in ("", cards["Ben"]["code"]):
        refusal(open_account(tablet, code), 403, "wrong_card")
        refusal(tablet.request("DELETE", "/account", json={"card": code}), 403, "wrong_card")
    refusal(tablet.delete("/account"), 403, "wrong_card")
    refusal(tablet.post("/pairings"), 403, "has_card")
    refusal(tablet.delete(f"{club}/members/{ada['member_id']}"), 403, "has_card")
    assert html_of(tablet, "/account").count('name="card"') == 2
    ok(open_account(tablet, ada["code"]), 201)
    ok(tablet.delete(f"{club}/members/{ada['member_id']}"), 204)


@pytest.mark.sqlite_only
@pytest.mark.parametrize("end", ["replaced", "password", "removed"])
def test_a_card_that_has_ended_lets_nobody_in(site, ann, club, cards, end):
    tablet, phone, ada = site.visitor(), site.visitor(), cards["Ada"]
    for device in (tablet, phone):
        ok(scan(device, ada))
    player_id, which = id_of(phone), {"member_id": ada["member_id"]}
    ok(scan(tablet, cards["Ben"]))
    if end == "replaced":
        (new,) = ok(ann.post(f"{club}/cards", json=which), 201)["cards"]
        refusal(phone.get("/account"), 401)
        ok(scan(phone, new))
        assert playing_as(phone, club) == "Ada"
    elif end == "password":
        copy = site.visitor()
        ok(scan(copy, ada))
        ok(open_account(phone, ada["code"]), 201)
        refusal(copy.get("/account"), 401)
        refusal(ann.post(f"{club}/cards", json=which), 409, "no_card")
    else:
        ok(ann.delete(f"{club}/members/{ada['member_id']}"), 204)
    refusal(scan(site.visitor(), ada), 422, "wrong_code")
    refusal(switch(tablet, player_id), 422, "not_on_device")
    assert playing_as(tablet, club) == "Ben"


def test_the_organiser_never_has_a_card_for_one_who_joined_alone(ann, club, member, cards):
    member("Gus")
    which = {"member_id": member_id(ann, club, "Gus")}
    refusal(ann.post(f"{club}/cards", json=which), 409, "no_card")
    new = ok(ann.post(f"{club}/cards"), 201)["cards"]
    assert [card["name"] for card in new] == ["Ada", "Ben"]
    later = ann.get(club).text + html_of(ann, f"{club}/organise")
    assert new[0]["url"].partition("#")[2] not in later
    refusal(ann.post(f"{club}/members", json={"names": "Zed\ngus"}), 409, "nickname_taken")
    assert len(ann.read(club)["members"]) == 4


@pytest.mark.parametrize(
    "text",
    [
        "Ada King\nZoë O’Neil",
        "\ufeff Ada  King\r\n\r\nZoë\u00a0O’Neil\r\n",
        "1. Ada King\r2) Zoë O’Neil",
        "• Ada King\n- Zoë O’Neil",
        "1\tAda\tKing\t\n2\tZoë\tO’Neil\t\n\t\t\n",
        '"Ada","King"\nZoë;O’Neil;',
        "Ada,King\nZoë O’Neil,",
    ],
)
def test_a_list_of_names_is_read_however_it_was_pasted(text):
    assert read_names(text) == ["Ada King", "Zoë O’Neil"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ada, Ben, Cy", "a line of its own"),
        (" \n", "a line of its own"),
        ("Ada\n\nada", "Line 3: “ada” is in the list twice"),
        ("Ada\n" + "x" * 33, "Line 2: A name is at most 32"),
    ],
)
def test_an_unclear_list_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_names(text)
