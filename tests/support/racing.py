"""Getting a race going."""

from tests.support.client import ok


def open_race(host, *guests, **fields):
    """The path of a Golf race that all of them are in."""
    race = ok(host.post("/races", json={"game": "golf", **fields}), 201)
    for guest in guests:
        ok(guest.post(f"/races/{race['id']}/join"))
    return f"/races/{race['id']}"


def game_in(race, racer):
    return racer.reload({"id": racer.read(race)["game_id"]})


def places(race):
    return [player["place"] for player in race["players"]]
