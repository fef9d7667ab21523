"""What a club's pages cost after a year of rounds, beside a club that has had one."""

import argparse
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import uvloop
from sqlalchemy import update

from app.contests.clubs.cards import make_members
from app.contests.clubs.club import members_of
from app.contests.clubs.deals import Dealt, play_deal
from app.contests.clubs.organising import USUAL_DEALS, open_club
from app.contests.clubs.rounds import end_round
from app.db.database import Database
from app.db.tables import club_deals
from app.play.moving import resign
from app.players.identity import Player, create_guest
from app.players.preferences import Preferences
from app.rules.games import game_for
from app.web.cookies import COOKIE
from benchmarks.wire import Wire
from tests.support.server import serving

PAGES = {"The club's page": "/clubs/{}", "The home page": "/", "The club as JSON": "/api/clubs/{}"}


class Filled(NamedTuple):
    club_id: str
    token: str


def fill(database: Database, members: int, past_rounds: int) -> Filled:
    """In every round, the open one too, each member finishes each deal."""
    with database.writing() as connection:
        organiser, token = create_guest(connection, "A program")
        club_id = open_club(
            connection, organiser, "Class", [game_for("klondike")], None, USUAL_DEALS
        )
        make_members(connection, club_id, organiser.id, [f"Pupil {n}" for n in range(1, members)])
        ids = [member.player_id for member in members_of(connection, club_id)]
    for number in range(past_rounds + 1):
        with database.writing() as connection:
            if number:
                end_round(connection, club_id, organiser.id)
            connection.execute(update(club_deals).filter_by(seed=None).values(seed=str(number + 1)))
            for player in (Player(each, "", True, 0, Preferences()) for each in ids):
                for deal in range(1, USUAL_DEALS + 1):
                    dealt = play_deal(connection, player, club_id, deal)
                    assert isinstance(dealt, Dealt)
                    resign(connection, dealt.game, dealt.game.created_at)
    return Filled(club_id, token)


async def measure(ports: list[int], clubs: list[Filled], samples: int) -> None:
    wires = [await Wire.to(p, f"{COOKIE}={c.token}") for p, c in zip(ports, clubs, strict=True)]
    for name, path in PAGES.items():
        times: dict[Filled, list[float]] = defaultdict(list)
        for _ in range(samples):
            for wire, club in zip(wires, clubs, strict=True):
                began = time.perf_counter()
                await wire.fetch("GET", path.format(club.club_id))
                times[club].append(time.perf_counter() - began)
        young, old = (1000 * statistics.median(times[club]) for club in clubs)
        print(f"| {name} | {young:.1f} ms | {old:.1f} ms | {old / young:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=32)
    parser.add_argument("--rounds", type=int, default=52)
    parser.add_argument("--samples", type=int, default=200)
    flags = parser.parse_args()
    # A database each, or a query that reads every club's rows would slow both alike.
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder, "young")) as young,
        serving(Path(folder, "old")) as old,
    ):
        clubs = []
        for server, rounds in ((young, 1), (old, flags.rounds)):
            with closing(Database(server.database)) as database:
                clubs.append(fill(database, flags.members, rounds))
        uvloop.run(measure([young.port, old.port], clubs, flags.samples))


if __name__ == "__main__":
    main()
