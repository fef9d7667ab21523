import json

import pytest

from app import clock
from app.accounts.deletion import NAMELESS
from app.accounts.passwords import Passwords
from app.contests.races.bots.strength import Strength
from app.db.tables import devices, games, high_scores, log, metadata, players
from app.errors import Refusal
from app.players.devices import label_of
from app.players.names import clean_name, name_key
from tests.support.client import PASSWORD, ok, refusal


def bearer(site, token):
    return site.visitor(headers={"Authorization": f"Bearer {token}"})


def test_a_guest_keeps_games_and_standings_on_choosing_a_name(site, ann, golf_seed):
    game = ann.win(ann.deal("golf"))
    assert ann.read("/account")["is_guest"]
    token = ann.register("Анна 花子")["token"]
    assert bearer(site, token).reload(game)["ranked"]
    assert [row["player"] for row in ann.board()] == ["Анна 花子"]
    refusal(ann.post("/account", json={"name": "Other", "password": PASSWORD}), 409, "has_account")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Zoë", "ZOE\u0308"),
        ("Straße", "STRASSE"),
        ("Ann Lee", " ann \u00a0 lee "),
        ("Ann", "Ａｎｎ"),
        ("Ann", "A\u200dnn"),
        ("a", "a\U000e0100"),
        ("a b", "a\u180b \u17b4 b \U0001d159"),
        ("ΟΔΥΣΣΕΥΣ", "οδυσσευς"),
    ],
)
def test_names_that_read_the_same_are_one_name(one, other):
    assert name_key(clean_name(one)) == name_key(clean_name(other))


@pytest.mark.parametrize(
    "name", ["", "  ", "a" * 33, "a\0b", "\u202eevil", "\u3164", "\u200d", "\U000e0100"]
)
def test_names_that_cannot_be_read_are_refused(name):
    with pytest.raises(Refusal, match="name"):
        clean_name(name)


def test_the_names_that_the_site_gives_cannot_be_chosen(site, ann, bob):
    ours = [NAMELESS, *(f"{strength.title()} bot{n}" for strength in Strength for n in ("", " 2"))]
    for name in (*ours, "BEGINNER\u200d  BOT", "Ｅxpert-Bot #3", "[deleted_player]"):
        answer = bob.post("/account", json={"name": name, "password": PASSWORD})
        assert "is kept for" in refusal(answer, 422, "bad_name")
    for name in ("Beginner", "Abbot", "Expert botanist"):
        assert clean_name(name) == name

    code = ann.register("Ann")["recovery_code"]
    with site.database.writing() as connection:
        connection.execute(players.update().values(name="Expert bot", name_key="expert bot"))
    ok(bob.sign_in("Expert bot"))
    ok(bob.post("/recoveries", json={"name": "Expert bot", "code": code, "password": PASSWORD}))
    assert bob.read("/account")["name"] == "Expert bot"


def test_a_refused_account_makes_no_player(site, ann, bob):
    ann.register("Zoë")
    refusal(bob.post("/account", json={"name": "ZOË", "password": PASSWORD}), 409, "name_taken")
    assert "8 to" in refusal(bob.post("/account", json={"name": "Bob", "password": "short"}), 422)
    assert len(site.rows(players)) == 1


def test_signing_in_brings_a_guests_games_along_unranked(site, ann, bob, golf_seed):
    ann.register("Ann")
    won, unfinished = bob.win(bob.deal("golf")), bob.deal("golf")
    refusal(bob.sign_in("Ann", "wrong password"), 401, "wrong_password")
    refusal(bob.sign_in("Nobody\0"), 401, "wrong_password")
    ok(bob.sign_in("aNN"))
    assert [(g["id"], g["ranked"]) for g in ann.read("/games")["games"]] == [
        (unfinished["id"], False),
        (won["id"], False),
    ]
    bob.win(unfinished)
    assert ann.board() == ann.board(by="win_rate") == []
    stats = ann.read("/stats")
    assert (stats["played"], stats["other_played"], stats["other_won"]) == (0, 2, 2)
    assert len(site.rows(players)) == 1


def test_signing_in_to_another_account_takes_nothing_from_the_first(site, ann, bob):
    ann.register("Ann")
    bob.register("Bob")
    game = bob.deal()
    ok(bob.sign_in("Ann"))
    assert bob.read("/games")["games"] == []
    ok(bob.sign_in("Bob"))
    assert bob.reload(game) == game


def test_no_secret_is_stored_as_it_is(site, ann):
    # Other tests hash at the least cost.
    site.services.passwords = Passwords()
    account = ann.register("Ann")
    code = ok(ann.post("/pairings"), 201)["code"]
    stored = repr([site.rows(table) for table in metadata.sorted_tables])
    assert "$argon2id$v=19$m=65536,t=3,p=4$" in stored
    for secret in (PASSWORD, account["token"], account["recovery_code"].replace(" ", ""), code):
        assert secret not in stored


def test_a_pairing_code_works_once_however_it_is_typed(site, ann, bob):
    game = ann.deal()
    pairing = ok(ann.post("/pairings"), 201)
    code = pairing["code"]
    assert pairing["url"] == f"{site.url}/pair#{code}"
    ok(bob.post("/pairings/redeem", json={"code": f" {code[:4].lower()} -{code[4:]}\n"}))
    assert bob.play(game, "draw")["ranked"]
    refusal(site.visitor().post("/pairings/redeem", json={"code": code}), 422, "wrong_code")


def test_a_pairing_code_lasts_five_minutes(ann, bob, time):
    ann.deal()
    early, late = (ok(ann.post("/pairings"), 201)["code"] for _ in range(2))
    time.passes(5 * clock.MINUTE - 1000)
    ok(bob.post("/pairings/redeem", json={"code": early}))
    time.passes(1000)
    refusal(bob.post("/pairings/redeem", json={"code": late}), 422, "wrong_code")


def test_devices_are_named_as_their_owners_know_them():
    webkit = "AppleWebKit/605.1.15 (KHTML, like Gecko)"
    for agent, label in {
        f"(iPhone; CPU iPhone OS 18_0 like Mac OS X) {webkit} Version/18.0 Mobile/15E148 "
        "Safari/604.1": "Safari on iPhone",
        f"(iPad; CPU OS 18_0 like Mac OS X) {webkit} CriOS/130.0.1.2 Mobile": "Chrome on iPad",
        f"(Macintosh; Intel Mac OS X 10_15_7) {webkit} Chrome/130.0.0.0 Edg/130.0": "Edge on Mac",
        "(Windows NT 10.0; rv:131.0) Gecko/20100101 Firefox/131.0": "Firefox on Windows",
        "": "A program",
    }.items():
        assert label_of(f"Mozilla/5.0 {agent}") == label


def test_a_signed_out_device_is_a_stranger(site, ann, bob):
    ann.register("Ann")
    agent = "Mozilla/5.0 (Linux; Android 14) Chrome/130.0.0.0 Mobile Safari/537"
    phone = bearer(site, ok(site.visitor(headers={"User-Agent": agent}).sign_in("Ann"))["token"])
    game, code = phone.deal(), ok(phone.post("/pairings"), 201)["code"]
    listed, mine = ann.read("/devices")["devices"]
    assert (listed["label"], listed["current"], mine["current"]) == (
        "Chrome on Android",
        False,
        True,
    )
    bob.deal()
    refusal(bob.delete(f"/devices/{listed['id']}"), 404)
    ok(ann.delete(f"/devices/{listed['id']}"), 204)
    refusal(phone.try_move(game, "draw"), 404)
    refusal(phone.post("/games", json={"game": "golf"}), 401, "bad_token")
    refusal(bob.post("/pairings/redeem", json={"code": code}), 422)


def test_a_new_password_signs_other_devices_out(ann, bob):
    ann.register("Ann")
    ok(bob.sign_in("Ann"))
    change = {"password": "not the one", "new_password": "caf\u00e9 au lait"}
    refusal(ann.post("/account/password", json=change), 403, "wrong_password")
    ok(ann.post("/account/password", json=change | {"password": PASSWORD}), 204)
    assert ann.read("/account")["name"] == "Ann"
    refusal(bob.get("/account"), 401)
    refusal(bob.sign_in("Ann"), 401)
    ok(bob.sign_in("Ann", "cafe\u0301 au lait"))


def test_a_recovery_code_sets_a_password_once(ann, bob):
    code = ann.register("Ann")["recovery_code"]
    recovery = {"name": "ann", "code": code.lower(), "password": "a new password"}
    assert ok(bob.post("/recoveries", json=recovery))["recovery_code"] != code
    assert bob.read("/account")["name"] == "Ann"
    refusal(ann.get("/account"), 401)
    refusal(ann.post("/recoveries", json=recovery), 401, "wrong_code")
    ok(ann.sign_in("Ann", "a new password"))


@pytest.mark.parametrize("name", ["<b>x</b>", '=1+1";'])
def test_the_export_has_every_game_and_no_secret_seed(ann, name):
    ann.register(name)
    finished = ann.play(ann.deal(), "draw", "resign")
    for _ in range(21):
        ann.deal("golf")
    response = ann.get("/account/export")
    assert response.headers["content-disposition"] == 'attachment; filename="patience-games.json"'
    export = json.loads(response.text)
    *unfinished, oldest = export["games"]
    assert export["name"] == name
    assert [(game["seed"], game["record"]) for game in unfinished] == [(None, None)] * 21
    assert oldest["record"] == ann.get(f"/games/{finished['id']}/record").text


def test_deleting_an_account_leaves_nothing(site, ann):
    ann.register("Ann")
    ann.play(ann.deal(), "draw", "resign")
    refusal(ann.delete("/account"), 403, "wrong_password")
    ok(ann.request("DELETE", "/account", json={"password": PASSWORD}), 204)
    assert not ann.cookies
    assert [site.rows(table) for table in (players, devices, games, log, high_scores)] == [[]] * 5


def test_settings_follow_the_player(ann, bob):
    ann.register("Ann")
    ok(ann.patch("/settings", json={"theme": "dark"}))
    ok(ann.patch("/settings", json={"autoplay": "aces"}))
    assert "'light'" in refusal(ann.patch("/settings", json={"theme": "pink"}), 422)
    ok(bob.sign_in("Ann"))
    assert bob.read("/settings")["theme"] == "dark"
    assert ok(bob.post("/games", json={"game": "golf"}), 201)["autoplay"] == "aces"
