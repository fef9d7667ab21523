"""Getting a club going."""

from app import clock
from tests.support.client import ok
from tests.support.wins import known_win

# From the moment at which the `time` fixture starts.
UNTIL_MONDAY = 4 * clock.DAY + 12 * clock.HOUR
# So many moves of Golf's known win clear so many of its 35 cards.
MOVES_TO_CLEAR = {6: 8, 7: 9, 14: 17, 20: 26, 21: 27}


def open_club(organiser, **fields):
    """The path of a Golf club."""
    body = {"name": "The Aces", "games": [{"game": "golf"}], **fields}
    return f"/clubs/{ok(organiser.post('/clubs', json=body), 201)['id']}"


def try_to_join(player, code, nickname):
    return player.post("/clubs/join", json={"code": code, "nickname": nickname})


def new_member(site, organiser, club, nickname):
    player = site.visitor()
    ok(try_to_join(player, organiser.read(club)["code"], nickname))
    return player


def begin(member, club, number=1):
    return ok(member.post(f"{club}/deals/{number}"), 201)


def moves_that_clear(cards):
    return known_win("golf")[1][: MOVES_TO_CLEAR[cards]]


def table_of(round):
    return [(row["rank"], row["name"], row["points"]) for row in round["standings"]]


def member_id(viewer, club, name):
    rows = viewer.read(club)["round"]["standings"]
    return next(row["member_id"] for row in rows if row["name"] == name)
