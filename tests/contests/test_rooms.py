"""Who is in a room, and under what name."""

import pytest

from app.contests.races import lobby
from app.contests.races.room import HOST_AWAY
from app.play.audiences import admit, dismiss
from app.players.identity import create_guest, player_with_token
from tests.support.client import PASSWORD, ok, refusal, until
from tests.support.dailies import GOLF, token_of
from tests.support.pages import html_of, text_of
from tests.support.racing import game_in, open_race, race_now


@pytest.fixture
def start(site, time):
    def start(host, race):
        site.keep_winnable_ready("golf")
        ok(host.post(f"{race}/start"))
        time.passes(lobby.COUNTDOWN)

    return start


def names(race):
    return [player["name"] for player in race["players"]]


def join(racer, race, nickname):
    return racer.post(f"{race}/join", json={"nickname": nickname})


def remove(host, race, seat):
    return host.post(f"{race}/remove", json={"seat": seat})


def test_a_nickname_shows_in_its_race_and_on_no_board(site, ann, bob, start):
    ann.register("Ann")
    race = open_race(ann, nickname="Mum", open=True)
    refusal(join(bob, race, "MUM"), 409, "name_taken")
    refusal(join(bob, race, "x" * 33), 422, "bad_name")
    assert not bob.cookies
    ok(join(bob, race, "Bobby"))
    his_name = bob.read("/account")["name"]
    assert names(ok(join(bob, race, " "))) == ["Mum", his_name]
    ok(join(bob, race, "<Bo>"))
    assert names(ok(bob.post(f"{race}/join"))) == ["Mum", "<Bo>"]
    assert "<Bo>" not in html_of(ann, race)
    assert [room["host"] for room in bob.read("/races")["rooms"]] == ["Ann"]

    start(ann, race)
    ann.win(game_in(race, ann))
    result = ok(join(bob, race, "Too late"))
    assert (names(result), result["result"]["summary"][:7]) == (["Mum", "<Bo>"], "Mum won")
    assert not any(player["has_profile"] for player in result["players"])
    assert "Mum" in text_of(bob, f"{race}/replay")
    assert [row["player"] for row in bob.read("/races/leaderboard")["rows"]] == ["Ann", his_name]
    assert bob.read("/players/Ann")["games"] == []
    ok(bob.post(f"{race}/rematch"))
    assert names(ok(ann.post(f"{race}/rematch"))) == ["<Bo>", "Mum"]
    ok(bob.delete("/account"), 204)
    assert names(ann.read(race)) == ["Mum", "Deleted player"]
    assert "<Bo>" not in text_of(ann, f"{race}/replay")


def test_whom_the_host_removes_cannot_come_back(site, ann, bob, start):
    cat, her_account = site.visitor(), site.visitor()
    her_account.register("Cat")
    race = open_race(ann, bob, cat)
    refusal(remove(bob, race, 2), 403, "not_host")
    refusal(remove(ann, race, 0), 409, "own_seat")
    assert (ann.read(race)["removable"], bob.read(race)["removable"]) == ([1, 2], [])
    for _ in range(2):
        assert len(ok(remove(ann, race, 2))["players"]) == 2
    refusal(cat.post(f"{race}/join"), 403, "removed")
    assert "The host has removed you" in text_of(cat, race)
    ok(cat.sign_in("Cat"))
    refusal(her_account.post(f"{race}/join"), 403, "removed")

    start(ann, race)
    ann.win(game_in(race, ann))
    rematch = f"/races/{ok(ann.post(f'{race}/rematch'))['id']}"
    refusal(cat.post(f"{rematch}/join"), 403, "removed")
    ok(bob.post(f"{race}/rematch"))
    ok(remove(ann, rematch, 1))
    refusal(bob.post(f"{race}/rematch"), 403, "removed")


def test_a_stand_in_or_a_stranger_only_frees_the_seat_of_one_who_is_away(site, ann, bob, time):
    cat = site.visitor()
    race = open_race(ann, bob, cat)
    time.passes(HOST_AWAY)
    for racer in (bob, cat):
        ok(racer.post(f"{race}/join"))
    refusal(remove(bob, race, 2), 409, "racer_present")
    ok(remove(bob, race, 0))
    assert len(ok(ann.post(f"{race}/join"))["players"]) == 3
    site.keep_winnable_ready("golf")
    quick = race_now(ann)
    assert race_now(bob) == quick
    refusal(remove(ann, quick, 1), 409, "racer_present")


@pytest.mark.sqlite_only
def test_a_class_of_32_races_in_a_room_that_only_it_sees(site, ann, bob, start):
    cat, stranger = site.visitor(), site.visitor()
    for client in (ann, bob, cat, stranger):
        ok(client.patch("/settings", json={}))
    with site.database.writing() as connection:
        host, last, left = (player_with_token(connection, token_of(c)) for c in (ann, bob, cat))
        pupils = [create_guest(connection, "")[0] for _ in range(30)]
        for number, member in enumerate([host, *pupils, last, left]):
            admit(connection, "class", member.id, f"Pupil {number}")
        room = lobby.open_race(connection, host, GOLF, 600, seats=32, audience="class")
        for pupil in pupils:
            lobby.join(connection, pupil, room.id)
    race = f"/races/{room.id}"
    ok(cat.post(f"{race}/join"))
    assert "its 32 players" in refusal(bob.post(f"{race}/join"), 409, "race_full")
    with site.database.writing() as connection:
        dismiss(connection, "class", left.id)
    assert cat.read("/races")["open"] == []
    ok(remove(ann, race, 31))
    assert names(ok(bob.post(f"{race}/join")))[-1] == "Pupil 31"
    refusal(ann.patch(race, json={"open": True}), 409, "members_only")

    start(ann, race)
    with bob.events(race) as events:
        won = ann.play(game_in(race, ann), game_in(race, ann)["legal"][0], "undo")
        seen = until(events, lambda seen: seen["players"][0]["moves"])
        assert [player["place_now"] for player in seen["players"]] == [1] + [2] * 31
    ann.win(won)
    assert "You took place 2 of 32." in text_of(bob, race)
    assert bob.reload(won)["seed"]
    tables = text_of(bob, f"{race}/replay")
    assert ("Pupil 6" in tables, "Pupil 7" in tables, "Pupil 31" in tables) == (True, False, True)
    for outsider in (cat, stranger):
        for path in (race, f"{race}/events", f"/games/{won['id']}"):
            refusal(outsider.get(path), 404)
        for deed in ("join", "leave", "start", "rematch", "bots"):
            refusal(outsider.post(f"{race}/{deed}"), 404)
        for page in (race, f"{race}/replay"):
            assert outsider.get(site.url + page).status_code == 404
    assert stranger.read(f"/players/{host.name}")["games"] == []
    rematch = ok(bob.post(f"{race}/rematch"))
    assert (rematch["seats"], rematch["members_only"]) == (32, True)


def test_an_account_renames_itself_everywhere(site, ann, bob):
    def rename(client, name, password=PASSWORD):
        return client.patch("/account", json={"name": name, "password": password})

    ann.register("Ann")
    race = open_race(ann, bob)
    refusal(rename(bob, "Bob"), 403, "no_account")
    bob.register("Bob")
    refusal(rename(ann, "BOB"), 409, "name_taken")
    refusal(rename(ann, "Anna", "a guess"), 403, "wrong_password")
    ann.play(ann.deal("golf"), "draw", "resign")
    with bob.events(race) as events:
        next(events)
        assert ok(rename(ann, " Anna "))["name"] == "Anna"
        # Left alone, the stream would only tell of the name once somebody is away.
        told = next(events)["players"][0]
        assert (told["name"], told["is_away"]) == ("Anna", False)
    assert [row["player"] for row in bob.board()] == ["Anna"]
    refusal(site.visitor().sign_in("Ann"), 401)
    ok(site.visitor().sign_in("Anna"))
    ok(rename(bob, "Ann"))
