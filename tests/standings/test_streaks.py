import pytest

from app import clock
from app.maintenance.rebuilding import rebuild
from tests.support.client import ok

pytestmark = pytest.mark.usefixtures("golf_seed")


@pytest.fixture
def streaks(site, ann):
    """Ann's streak and best streak, which a rebuild must leave as they are."""

    def read():
        before = ann.read("/stats", game="golf")
        with site.database.writing() as connection:
            rebuild(connection)
        assert ann.read("/stats", game="golf") == before
        return before["streak"], before["best_streak"]

    return read


def leave(player, game=None):
    return player.play(game or player.deal("golf"), "draw", "undo")


def win(player, count=1):
    for _ in range(count):
        player.win(player.deal("golf"))


@pytest.mark.sqlite_only
def test_giving_up_an_old_game_leaves_the_wins_since(ann, streaks):
    old = leave(ann)
    win(ann, 3)
    ann.play(old, "resign")
    assert streaks() == (3, 3)


@pytest.mark.sqlite_only
def test_a_paused_game_breaks_a_streak_and_mends_it_when_won(ann, streaks):
    win(ann, 2)
    paused = leave(ann)
    assert streaks() == (2, 2)
    win(ann)
    assert streaks() == (1, 2)
    ann.win(paused)
    win(ann)
    assert streaks() == (5, 5)


def test_games_count_by_first_move_not_by_deal_or_clock(ann, streaks, time):
    for turn, game in enumerate(reversed([ann.deal("golf") for _ in range(5)])):
        time.passes(clock.MINUTE * (-3 if turn % 2 else 1))
        leave(ann, game) if turn % 2 else ann.win(game)
    assert streaks() == (1, 1)


@pytest.mark.sqlite_only
def test_a_win_that_the_solver_was_asked_about_mends_nothing(ann, streaks):
    win(ann)
    judged = ann.deal("golf")
    ok(ann.ask(judged, "verdict"))
    win(ann)
    ann.win(judged)
    assert streaks() == (1, 1)
