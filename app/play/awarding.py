"""Keeps the awards and days won, which follow from stored games. The caller holds the player."""

from collections import Counter
from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, delete, exists, false, func, select

from app.db.tables import awards, contests, days_won, games, players
from app.db.upsert import upsert
from app.play.daily_credit import STREAK_GRACE
from app.play.kinds import Kind
from app.play.state import StoredGame
from app.play.stored import GAMES_AND_CONTESTS
from app.rules.history import Status
from app.standings.awards import FIRST_WIN, Achievements, Win, awards_of
from app.standings.statistics import tallies_of
from app.standings.trophies import DaysWon, days_won_by

PLAYERS_AT_ONCE = 200
# As the tallies count them: no finished import, and no ranked game that asked for a verdict.
_IS_WIN = (
    (games.c.status == Status.WON.value)
    & games.c.started_at.is_not(None)
    & (games.c.ranked | ~games.c.counted)
)
_IS_RETRY = contests.c.kind == Kind.RETRY.value
# Of daily wins in `GAMES_AND_CONTESTS`, those to which `credit_of` gives the board or the streak.
IN_TIME = (games.c.ranked | (_IS_RETRY & ~games.c.handed_over)) & (
    games.c.finished_at < contests.c.closes_at + STREAK_GRACE
)
_WINS = (
    select(
        *games.c["game", "options", "level", "undos", "copied"],
        func.coalesce(_IS_RETRY, false()),
        games.c.deal_day,
        func.coalesce(games.c.deal_day.is_not(None) & IN_TIME, false()),
        games.c.finished_at,
    )
    .select_from(GAMES_AND_CONTESTS)
    .where(_IS_WIN)
)


def count_win(connection: Connection, game: StoredGame) -> None:
    """Call once the game is stored as finished, and before the tallies have it."""
    player_id = game.player_id
    from_then_on = (games.c.player_id == player_id, games.c.finished_at >= game.finished_at)
    query = _WINS.add_columns(games.c.number).where(*from_then_on).limit(2)
    found = connection.execute(query).all()
    if any(row.number != game.number for row in found):
        # A game played offline can arrive after later ones.
        recount_wins(connection, [player_id])
    elif found:
        _add(connection, player_id, Win(*found[0][:-1]))


def recount_wins(connection: Connection, player_ids: Sequence[int]) -> None:
    """For at most `PLAYERS_AT_ONCE`."""
    for table in (awards, days_won):
        connection.execute(delete(table).where(table.c.player_id.in_(player_ids)))
    query = _WINS.add_columns(games.c.player_id).where(games.c.player_id.in_(player_ids))
    counted = {player_id: Achievements(Counter(), DaysWon(), {}) for player_id in player_ids}
    for *win, player_id in connection.execute(query.order_by(games.c.finished_at, games.c.number)):
        counted[player_id].add(Win(*win))
    _store(connection, counted)


def uncounted_winners(connection: Connection) -> Sequence[int]:
    """Players whose wins were stored by a release that had no awards."""
    has_won = exists().where(games.c.player_id == players.c.id, _IS_WIN)
    is_counted = exists().where(awards.c.player_id == players.c.id, awards.c.award == FIRST_WIN.id)
    return connection.scalars(select(players.c.id).where(~is_counted, has_won)).all()


def _add(connection: Connection, player_id: int, win: Win) -> None:
    tallies = tallies_of(connection, player_id).values()
    wins = Counter({tally.game: tally.won + tally.other_won for tally in tallies})
    days = days_won_by(connection, player_id) if win.day else DaysWon()
    earned = awards_of(connection, player_id)
    after = Achievements(wins, DaysWon(days), dict(earned))
    after.add(win)
    new_days, new_awards = after.days.items() - days.items(), after.earned.items() - earned.items()
    _store(connection, {player_id: Achievements(wins, DaysWon(new_days), dict(new_awards))})


def _store(connection: Connection, by_player: Mapping[int, Achievements]) -> None:
    award_rows = [
        {"player_id": player_id, "award": award, "earned_at": at}
        for player_id, achieved in by_player.items()
        for award, at in achieved.earned.items()
    ]
    day_rows = [
        {"player_id": player_id, "day": str(day), **won._asdict()}
        for player_id, achieved in by_player.items()
        for day, won in achieved.days.items()
    ]
    upsert(connection, awards, award_rows)
    upsert(connection, days_won, day_rows)
