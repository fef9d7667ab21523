"""Whatever is played, in whatever order, a rebuild finds the standings that were kept up."""

import asyncio
import random
from contextlib import closing
from itertools import groupby

from sqlalchemy import select, update

from app import clock
from app.contests.daily.deals import play_daily
from app.contests.races import lobby
from app.contests.races.settling import settle
from app.db.database import Database
from app.db.tables import (
    awards,
    days_won,
    games,
    high_scores,
    players,
    racers,
    ratings,
    tallies,
    win_rates,
)
from app.maintenance.rebuilding import rebuild
from app.play.dealing import deal_solo
from app.play.moving import MoveRequest, make_moves
from app.play.stored import games_where
from app.players.codes import token_hash
from app.players.identity import create_guest
from app.rules.autoplay import Autoplay
from app.rules.games import game_for
from app.rules.moves import parse_action
from app.standings.boards import Period
from app.standings.totals import clear_past_periods
from tests.support.wins import known_win

GOLF, WINNING = game_for("golf"), known_win("golf")[1]
# Each leaves the game at its deal or ends it, so that any of them can follow any other.
LINES = [WINNING] * 3 + [["draw", "undo"]] * 2 + [["resign"], [*WINNING[:4], "resign"]]


class Players:
    def __init__(self, database, time, chance, seed):
        self.database, self.time, self.chance, self.seed = database, time, chance, seed
        with database.writing() as connection:
            self.all = [create_guest(connection, "") for _ in range(3)]
            # Accounts, so that their races are rated.
            connection.execute(update(players).values(password_hash=""))
        self.tokens = {player.id: token_hash(token) for player, token in self.all}
        # Sunday evening: the day and the week turn together.
        time.passes(4 * clock.DAY + 11 * clock.HOUR)
        self.midnight = clock.end_of(clock.today())

    def deal(self, connection):
        player = self.chance.choice(self.all[:2])[0]
        if self.chance.random() < 0.2:
            play_daily(connection, player, GOLF, clock.today(), self.seed)
        else:
            deal_solo(connection, player, GOLF, Autoplay.OFF)

    def race(self, connection):
        (host, _), *rivals = self.chance.sample(self.all, self.chance.randint(2, 3))
        room = lobby.open_race(connection, host, GOLF, 300)
        for rival, _ in rivals:
            lobby.join(connection, rival, room.id)
        lobby.start(connection, host, room.id, self.seed)
        self.time.passes(lobby.COUNTDOWN)
        for game in games_where(connection, games.c.contest_id == room.contest.id):
            self.play(connection, game, self.chance.choice([*LINES[2:], WINNING[:6]]))
        self.time.passes(5 * clock.MINUTE)
        settle(connection, room.id)

    def play(self, connection, game, line):
        token = self.tokens[game.player_id]
        requests = [
            MoveRequest(token, game.id, parse_action(move), game.version + index)
            for index, move in enumerate(line)
        ]
        make_moves(connection, requests[:1])
        # Sometimes long enough for the time board.
        self.time.passes(self.chance.choice([0, 10, 20]) * clock.SECOND)
        make_moves(connection, requests[1:])

    async def take_a_turn(self):
        write = self.database.write
        self.time.millis = self.midnight + self.chance.randint(-clock.HOUR, clock.HOUR)
        for _ in range(2):
            await write(self.deal)
        await write(self.chance.choice([clear_past_periods, self.race]))
        open_games = await self.database.read(games_where, games.c.status == "playing")
        # At once, as from several devices; sometimes in the same game.
        await asyncio.gather(
            *(
                write(self.play, game, self.chance.choice(LINES))
                for game in self.chance.choices(open_games, k=3)
            )
        )


def standings(connection):
    """All that can be shown now."""
    shown = [period.key(clock.today()) for period in Period]
    boards = [
        select(table).where(table.c.period.in_(shown) | table.c.period.startswith("daily"))
        for table in (high_scores, win_rates)
    ]
    totals, earned = map(select, (tallies, ratings, racers)), map(select, (awards, days_won))
    return [sorted(connection.execute(query).all()) for query in (*totals, *boards, *earned)]


def streaks_by_definition(connection, player_id):
    counted = games_where(connection, games.c.player_id == player_id, games.c.counted)
    results = [game.status for game in sorted(counted, key=lambda game: game.ordinal)]
    if results[-1:] == ["playing"]:
        results.pop()
    runs = [len(list(run)) * (status == "won") for status, run in groupby(results)] or [0]
    return runs[-1], max(runs)


def test_a_rebuild_changes_no_board_and_no_statistic(database_url, time, golf_seed):
    with closing(Database(database_url)) as database:
        playing = Players(database, time, random.Random(0), golf_seed)
        for turn in range(1, 17):
            asyncio.run(playing.take_a_turn())
            with database.writing() as connection:
                for tally in connection.execute(select(tallies)).all():
                    wanted = streaks_by_definition(connection, tally.player_id)
                    assert (tally.streak, tally.best_streak) == wanted
                if turn % 4 == 0:
                    kept_up = standings(connection)
                    assert rebuild(connection).corrected == 0
                    assert standings(connection) == kept_up
        assert all(kept_up[:-1])
        assert max(rating.races for rating in kept_up[1]) > 2
        assert {row.board.split()[0] for row in kept_up[3]} == {"golf", "moves:", "time:"}
        assert max(tally.best_streak for tally in kept_up[0]) > 1
