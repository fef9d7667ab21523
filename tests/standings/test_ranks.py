import random
from contextlib import closing

from app.db.database import Database
from app.db.tables import win_rates
from app.players.identity import create_guest
from app.standings.boards import RACE_BOARD, win_rate_merit
from app.standings.reading import rank_of
from app.standings.totals import add_to_win_rates


def test_every_rank_is_exact_at_once(database_url):
    chance = random.Random(3)
    merits = []
    with closing(Database(database_url)) as database, database.writing() as connection:

        def add_player(won):
            add_to_win_rates(connection, create_guest(connection, "")[0].id, [RACE_BOARD], 20, won)
            merits.append(win_rate_merit(won, 20))

        def is_right(merit):
            rank = rank_of(connection, win_rates, RACE_BOARD, merit)
            return rank == 1 + sum(other > merit for other in merits)

        for won in [19, *chance.choices(range(19), k=40)]:
            add_player(won)
        assert all(map(is_right, merits))

        add_player(20)
        assert all(map(is_right, merits))
