"""Boards, profiles and other pages with a million finished games, beside a tenth of that."""

import random
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from dataclasses import asdict, replace
from pathlib import Path

import click
import uvloop
from sqlalchemy import Connection, Table, insert

from app import clock
from app.contests.races.room import Room
from app.db.database import Database
from app.db.migrate import migrate
from app.db.tables import (
    contests,
    devices,
    games,
    high_scores,
    metadata,
    players,
    racers,
    races,
    ratings,
    tallies,
    win_rates,
)
from app.play.awarding import PLAYERS_AT_ONCE, recount_wins
from app.play.dealing import draft
from app.play.lifecycle import result_of
from app.play.state import StoredGame
from app.play.stored import row_of
from app.players.codes import token_hash
from app.players.names import name_key
from app.rules.autoplay import Autoplay
from app.rules.games import GAMES, game_for
from app.rules.history import History
from app.standings.boards import RACE_BOARD, Order, Period, game_board, win_rate_merit
from app.standings.totals import Tally, merits_of
from benchmarks.moves import MIX
from benchmarks.wire import Wire
from tests.support.server import serving

GAMES_A_PLAYER = 20
VIEWERS = 200
PATHS = (
    "/",
    "/history",
    "/stats",
    "/daily",
    "/awards",
    "/races",
    "/leaderboard",
    "/leaderboard?game=",
    "/leaderboard?game=klondike",
    "/api/leaderboard?game=klondike&by=score",
    "/api/leaderboard?game=klondike&by=win_rate",
    "/api/leaderboard?game=klondike&by=moves",
    "/api/leaderboard?game=klondike&by=time",
    "/players/{name}",
    "/api/players/{name}",
    "/api/stats?game=klondike",
    "/api/games",
)
Rows = dict[Table, list[dict[str, object]]]


class Inventor:
    """Makes up finished games with their totals. Logs are left out: no measured page reads one."""

    def __init__(self) -> None:
        self.chance = random.Random(1)
        self.models = {}
        for rules in map(game_for, GAMES):
            model = self.models[rules.id] = draft(0, rules, "x" + "0" * 32, Autoplay.SAFE)
            model.take_state(History.deal(rules, model.seed))
            model.ranked = model.counted = True
            model.started_at = model.finished_at = model.moved_at = clock.now()

    def add_player(self, rows: Rows, player_id: int, of: int) -> None:
        name, me = f"Player {player_id}", {"player_id": player_id, "created_at": 0}
        rows[players].append(
            {
                "id": player_id,
                "name": name,
                "name_key": name_key(name),
                "preferences": "{}",
                "created_at": 0,
            }
        )
        rows[devices].append(me | {"token_hash": token_hash(str(player_id)), "label": ""})
        totals: dict[str, Tally] = {}
        best: dict[str, dict[Order, tuple[int, int]]] = defaultdict(dict)
        for turn in range(GAMES_A_PLAYER):
            game = replace(self.models[self.chance.choice(MIX)], player_id=player_id)
            # Far apart in the table, as the games of real players are.
            game.number = turn * of + player_id
            game.id = f"{self.chance.getrandbits(56):014x}"
            game.status = "won" if self.chance.random() < 0.3 else "lost"
            game.score, game.moves = self.chance.randrange(700), self.chance.randrange(30, 200)
            game.millis = self.chance.randrange(60_000, 900_000)
            game.created_at -= game.millis
            if turn == 0:
                self._make_it_a_race(rows, game)
            rows[games].append(row_of(game))
            if game.contest:
                continue
            tally = totals.setdefault(game.game, Tally(player_id, game.game))
            tally.played += 1
            tally.add(result_of(game))
            for order, merit in merits_of(result_of(game)).items():
                entry = (merit, game.number)
                best[game.game][order] = max(entry, best[game.game].get(order, entry))
        for kind, tally in totals.items():
            rows[tallies].append(asdict(tally))
            self._add_to_boards(rows, tally, best[kind])

    def _make_it_a_race(self, rows: Rows, game: StoredGame) -> None:
        """Each player of an odd number has beaten the next."""
        won, now, me = game.player_id % 2, clock.now(), {"player_id": game.player_id}
        race_id = f"race{(game.player_id + 1) // 2}"
        room = Room(race_id, game.game, game.options, 0, now, now, now, None, [])
        game.contest, game.counted = room.contest, False
        if won:
            rows[contests].append(room.contest._asdict())
            times = dict.fromkeys(("created_at", "starts_at", "finished_at"), now)
            race = {"id": race_id, "game": game.game, "options": game.options}
            rows[races].append(race | times | {"limit_seconds": 600, "ranked": True})
        seat = {"race_id": race_id, "game_number": game.number, "seen_at": now}
        rows[racers].append(me | seat | {"seat": won, "place": 2 - won, "won": bool(won)})
        rows[ratings].append(me | {"game": game.game, "mu": 1500, "sigma": 240, "races": 1})
        board = {"period": RACE_BOARD.period, "board": RACE_BOARD.name}
        rows[win_rates].append(
            me | board | {"merit": win_rate_merit(won, 1), "played": 1, "won": won}
        )

    def _add_to_boards(self, rows: Rows, tally: Tally, best: dict[Order, tuple[int, int]]) -> None:
        rules = self.models[tally.game].rules
        board = game_board(rules, Period.ALL, clock.today(), pure=False, winnable=False)
        key: dict[str, object] = {
            "player_id": tally.player_id,
            "period": board.period,
            "board": board.name,
        }
        for order, (merit, number) in best.items():
            entry = {"board": board.by(order).name, "merit": merit, "game_number": number}
            rows[high_scores].append(key | entry)
        rate = win_rate_merit(tally.won, tally.played)
        rows[win_rates].append(key | {"merit": rate, "played": tally.played, "won": tally.won})


def fill(connection: Connection, player_count: int) -> None:
    inventor = Inventor()
    for first in range(1, player_count + 1, 1000):
        rows: Rows = defaultdict(list)
        for player_id in range(first, min(first + 1000, player_count + 1)):
            inventor.add_player(rows, player_id, player_count)
        for table in sorted(rows, key=metadata.sorted_tables.index):
            connection.execute(insert(table), rows[table])
    for first in range(1, player_count + 1, PLAYERS_AT_ONCE):
        recount_wins(connection, range(first, min(first + PLAYERS_AT_ONCE, player_count + 1)))


async def measure(ports: dict[int, int]) -> None:
    wires = {size: await Wire.to(port) for size, port in ports.items()}
    chance = random.Random(2)
    for path in PATHS:
        times: dict[int, list[float]] = defaultdict(list)
        for _ in range(VIEWERS):
            for size, wire in wires.items():
                wire.cookie = f"patience={chance.randint(1, size)}"
                address = path.format(name=f"Player%20{chance.randint(1, size)}")
                began = time.perf_counter()
                await wire.fetch("GET", address)
                times[size].append(time.perf_counter() - began)
        small, large = (1000 * statistics.median(waits) for waits in times.values())
        click.echo(f"| `{path}` | {small:.1f} ms | {large:.1f} ms | {large / small:.2f} |")


@click.command(help=__doc__)
@click.option("--players", "player_count", default=50_000)
@click.option("--keep", type=click.Path(path_type=Path), help="Keep and reuse the databases here.")
def main(player_count: int, keep: Path | None) -> None:
    with ExitStack() as stack:
        root = keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        sizes = (player_count // 10, player_count)
        for folder, size in ((root / str(size), size) for size in sizes):
            if not folder.exists():
                url = f"sqlite:///{folder}/patience.db"
                migrate(url)
                with closing(Database(url)) as database, database.writing() as connection:
                    fill(connection, size)
        servers = {size: stack.enter_context(serving(root / str(size))) for size in sizes}
        uvloop.run(measure({size: server.port for size, server in servers.items()}))


if __name__ == "__main__":
    main()
