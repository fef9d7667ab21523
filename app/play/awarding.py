"""Keeps the awards and days won, which follow from stored games. The caller holds the player."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import Connection, delete, exists, false, func, select

from app.db.tables import awards, days_won, games, players
from app.db.upsert import upsert
from app.play.daily_credit import STREAK_GRACE
from app.play.state import StoredGame
from app.rules.history import Status
from app.standings.awards import FIRST_WIN, Achievements, Win, awards_of
from app.standings.statistics import tallies_of
from app.standings.trophies import DaysWon, days_won_by

# As the tallies count them: no finished import, and no ranked game that asked for a verdict.
_IS_WIN = (
    (games.c.status == Status.WON.value)
    & games.c.started_at.is_not(None)
    & (games.c.ranked | ~games.c.counted)
)
# Of daily wins, those to which `credit_of` gives the board or the streak.
IN_TIME = (games.c.ranked | games.c.retry) & (
    games.c.finished_at < games.c.board_closes_at + STREAK_GRACE
)
_WINS = select(
    *games.c["game", "options", "level", "undos", "copied", "retry"],
    func.coalesce(games.c.day, games.c.past_day),
    func.coalesce(IN_TIME, false()),
    games.c.finished_at,
).where(_IS_WIN)


def count_win(connection: Connection, game: StoredGame) -> None:
    """Call once the game is stored as finished, and before the tallies have it."""
    player_id = game.player_id
    from_then_on = (games.c.player_id == player_id, games.c.finished_at >= game.finished_at)
    query = _WINS.add_columns(games.c.number).where(*from_then_on).limit(2)
    found = connection.execute(query).all()
    if [row.number for row in found] != [game.number]:
        # A game played offline can arrive after later ones.
        if found:
            recount_wins(connection, player_id)
        return
    tallies = tallies_of(connection, player_id).values()
    wins = Counter({tally.game: tally.won + tally.other_won for tally in tallies})
    win = Win(*found[0][:-1])
    days = days_won_by(connection, player_id) if win.day else DaysWon()
    earned = awards_of(connection, player_id)
    after = Achievements(wins, DaysWon(days), dict(earned))
    after.add(win)
    _store(connection, player_id, after, Achievements(Counter(), days, earned))


def recount_wins(connection: Connection, player_id: int) -> None:
    for table in (awards, days_won):
        connection.execute(delete(table).filter_by(player_id=player_id))
    in_order = _WINS.filter_by(player_id=player_id).order_by(games.c.finished_at, games.c.number)
    after = _nothing()
    for row in connection.execute(in_order).all():
        after.add(Win(*row))
    _store(connection, player_id, after, _nothing())


def uncounted_winners(connection: Connection) -> Sequence[int]:
    """Players whose wins were stored by a release that had no awards."""
    has_won = exists().where(games.c.player_id == players.c.id, _IS_WIN)
    is_counted = exists().where(awards.c.player_id == players.c.id, awards.c.award == FIRST_WIN.id)
    return connection.scalars(select(players.c.id).where(~is_counted, has_won)).all()


def _nothing() -> Achievements:
    return Achievements(Counter(), DaysWon(), {})


def _store(
    connection: Connection, player_id: int, after: Achievements, before: Achievements
) -> None:
    player = {"player_id": player_id}
    earned = after.earned.items() - before.earned.items()
    upsert(connection, awards, [player | {"award": award, "earned_at": at} for award, at in earned])
    days = after.days.items() - before.days.items()
    upsert(connection, days_won, [player | {"day": str(day)} | won._asdict() for day, won in days])
