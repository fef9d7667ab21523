from sqlalchemy import delete, update

from app.db.tables import games, high_scores, steps, tallies, win_rates
from app.maintenance.cleanup import clear_away
from app.maintenance.rebuilding import rebuild
from tests.support.mixed_play import play_a_bit_of_everything


def test_running_totals_agree_with_a_rebuild_from_the_logs(site, time, golf_seed):
    play_a_bit_of_everything(site, time)
    site.run(clear_away(site.database))
    tables = (games, high_scores, win_rates, tallies, steps)
    kept_up = [site.rows(table) for table in tables]
    assert all(kept_up)

    with site.database.writing() as connection:
        assert rebuild(connection).corrected == 0
    assert [site.rows(table) for table in tables] == kept_up

    with site.database.writing() as connection:
        connection.execute(update(games).values(score=999, millis=1, hints=7, position=""))
        connection.execute(update(win_rates).values(won=50))
        connection.execute(delete(high_scores))
        assert rebuild(connection) == (len(kept_up[0]), len(kept_up[0]))
    assert [site.rows(table) for table in tables] == kept_up
