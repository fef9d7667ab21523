"""The daily pages, and counting a win, take no more work after thousands of games."""

from sqlalchemy import insert

from app import clock
from app.contests.daily.overview import daily_of
from app.contests.daily.today import today_of
from app.db.tables import games
from app.play.awarding import count_win
from app.play.stored import games_where
from app.standings.awards import awards_of
from tests.support.dailies import win_golf_deals
from tests.support.site import hosting


def steps_of(connection, work):
    """Of SQLite's virtual machine, which do not depend on the load."""
    steps, driver = [], connection.connection.driver_connection
    driver.set_progress_handler(lambda: steps.append(1), 1)
    work()
    driver.set_progress_handler(None, 1)
    return len(steps)


def test_thousands_of_games_cost_no_more_than_a_hundred(sqlite_url, time, golf_seed):
    with hosting(sqlite_url) as site:
        ann = site.visitor()
        ann.win(ann.deal("golf"))
        (old,) = site.rows(games)
        time.passes(clock.DAY)
        win_golf_deals(site.database, ann, clock.today())
        with site.database.writing() as connection:
            latest = games_where(connection)[0]
            player, costs = latest.player_id, []

            def work():
                today_of(connection, player)
                daily_of(connection, player, clock.today(), whole_calendar=False)
                awards_of(connection, player)
                count_win(connection, latest)

            for numbers in (range(10, 110), range(110, 3000)):
                copies = [
                    old._asdict() | {"number": n, "id": str(n), "past_day": "2029-06-01"}
                    for n in numbers
                ]
                connection.execute(insert(games), copies)
                costs.append(steps_of(connection, work))
    assert 0 < costs[1] < 1.1 * costs[0]
