import pytest

from app import clock
from app.db.tables import high_scores, players, races
from app.maintenance.cleanup import IDLE_GUEST_KEPT, clear_away
from tests.support.client import ok
from tests.support.racing import open_race


@pytest.mark.sqlite_only
def test_only_guests_who_never_moved_are_cleared_away(site, time):
    idle, quitter, lonely_host, mover, importer, member, back_again = (
        site.visitor() for _ in range(7)
    )
    idle.deal()
    quitter.play(quitter.deal(), "resign")
    open_race(lonely_host)
    mover.play(mover.deal(), "draw", "undo")
    ok(importer.post("/records", content="Game: golf\nSeed: 1\ndraw"), 201)
    member.register("Ann")
    back_again.deal()
    site.run(clear_away(site.database))
    assert len(site.rows(players)) == 7

    time.passes(IDLE_GUEST_KEPT)
    back_again.deal()
    site.run(clear_away(site.database))
    kept = [v.read("/account")["name"] for v in (mover, importer, member, back_again)]
    assert [row.name for row in site.rows(players)] == kept
    assert site.rows(races) == []


def test_boards_of_past_days_and_weeks_are_dropped(site, ann, time):
    ann.play(ann.deal(), "draw", "resign")
    for wait, periods in [(0, {"all", "today", "week"}), (1, {"all", "week"}), (6, {"all"})]:
        time.passes(wait * clock.DAY)
        site.run(clear_away(site.database))
        assert {row.period.split()[0] for row in site.rows(high_scores)} == periods
