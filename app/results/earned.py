"""What a finished game earned. It is asked for once the game is over, so no move pays for it."""

from datetime import date
from typing import Literal

from pydantic import BaseModel, Field
from sqlalchemy import Connection, case, exists, func, select

from app import clock
from app.contests.daily.deals import games_of_day, tries_at
from app.contests.daily.variants import picks_for
from app.contests.races.ratings import ratings_of
from app.contests.races.room import seat_of
from app.db.tables import games, high_scores
from app.errors import Conflict
from app.message_field import MessageText
from app.messages import _
from app.play.access import own_game
from app.play.lifecycle import result_of
from app.play.presenting import seconds
from app.play.state import StoredGame
from app.rules.history import Status
from app.standings.awards import AWARDS, awards_of
from app.standings.boards import QUICKEST_MOVE, Board, Order, Period, daily_board, game_board
from app.standings.reading import rank_of
from app.standings.statistics import tallies_of
from app.standings.streaks import game_before
from app.standings.trophies import Month, Trophy, days_won_by

Best = Literal["first_win", "score", "moves", "time"]
# `boards.time_by_hand`, for queries. Play time is never more than total time.
_TIME_BY_HAND = case(
    (games.c.millis >= QUICKEST_MOVE * games.c.version, games.c.finished_at - games.c.created_at)
)


class BoardPlace(BaseModel):
    by: Order
    period: Period
    rank: int
    by_this_game: bool = Field(description="False if another game of the player's holds it.")


class DailyOutcome(BaseModel):
    streak: int
    rank: int | None
    next_game: str | None = Field(description="One of today's three deals, still to be played.")
    next_name: MessageText | None
    next_options: dict[str, str] | None
    can_retry: bool = Field(description="Whether this deal can be tried again today, with hints.")
    month: Month = Field(description="That of the deal's day.")
    new_trophy: Trophy | None = Field(description="The one that this win earned.")


class NewAward(BaseModel):
    id: str
    name: MessageText
    description: MessageText


class RatingChange(BaseModel):
    rating: int
    change: int
    provisional: bool


class Earned(BaseModel):
    bests: list[Best] = Field(
        description="Beside the player's earlier wins with these options; `time` is total time. "
        "`first_win` if they had never won this game, in any way."
    )
    total_seconds: float | None = Field(description="Of a win that can stand on a board by time.")
    streak: int | None = Field(description="Wins in a row, if this is the latest of them.")
    best_streak: int | None
    places: list[BoardPlace]
    daily: DailyOutcome | None
    rating: RatingChange | None
    awards: list[NewAward] = Field(description="Those that this win earned.")


def finished_game(connection: Connection, game_id: str, player_id: int | None) -> StoredGame:
    game = own_game(connection, game_id, player_id)
    if game.playing:
        raise Conflict("not_finished", _("This game has no result yet. Finish it first."))
    return game


def earned_by(connection: Connection, game_id: str, player_id: int | None) -> Earned:
    game = finished_game(connection, game_id, player_id)
    is_ranked_win = game.counted and game.ranked and game.status == Status.WON
    latest = game_before(connection, game.player_id, game.game) if is_ranked_win else None
    is_latest = latest is not None and latest.ordinal == game.ordinal
    tally = tallies_of(connection, game.player_id)[game.game] if is_latest else None
    total_time = result_of(game).elapsed if is_ranked_win else None
    day = game.deal_day
    return Earned(
        bests=_bests(connection, game, total_time) if is_ranked_win else [],
        total_seconds=None if total_time is None else seconds(total_time),
        streak=tally.streak if tally else None,
        best_streak=tally.best_streak if tally else None,
        places=_places(connection, game) if game.counted and game.ranked else [],
        daily=_daily(connection, game, date.fromisoformat(day)) if day else None,
        awards=_awards(connection, game) if game.status == Status.WON else [],
        rating=_rating(connection, game),
    )


def _bests(connection: Connection, game: StoredGame, total_time: int | None) -> list[Best]:
    won_before = (
        games.c.player_id == game.player_id,
        games.c.game == game.game,
        games.c.status == Status.WON.value,
        games.c.finished_at <= game.finished_at,
        games.c.number != game.number,
    )
    if not connection.scalar(select(exists().where(*won_before))):
        return ["first_win"]
    earlier = (
        select(func.max(games.c.score), func.min(games.c.moves), func.min(_TIME_BY_HAND))
        .where(*won_before)
        .filter_by(options=game.options, counted=True, ranked=True)
    )
    score, moves, fastest = connection.execute(earlier).one()
    if score is None:
        return []
    beaten: dict[Best, bool] = {
        "score": game.score > score,
        "moves": game.moves < moves,
        "time": total_time is not None and (fastest is None or total_time < fastest),
    }
    return [best for best, is_beaten in beaten.items() if is_beaten]


def _places(connection: Connection, game: StoredGame) -> list[BoardPlace]:
    """In each order, the longest period in which it stands. Failing all, the player's old place."""
    rows = connection.execute(select(high_scores).filter_by(game_number=game.number))
    held = {Board(row.period, row.board): row.merit for row in rows}
    kind = {"pure": False, "winnable": game.winnable}
    boards = {
        period: game_board(game.rules, period, clock.today(), level=game.level, **kind)
        for period in reversed(Period)
    }
    places = []
    for order in (Order.SCORE, Order.MOVES, Order.TIME):
        for period, board in ((period, board.by(order)) for period, board in boards.items()):
            if board in held:
                rank = rank_of(connection, high_scores, board, held[board])
                places.append(BoardPlace(by=order, period=period, rank=rank, by_this_game=True))
                break
    if not places and (old := _own_rank(connection, game.player_id, boards[Period.ALL])):
        return [BoardPlace(by=Order.SCORE, period=Period.ALL, rank=old, by_this_game=False)]
    return places


def _own_rank(connection: Connection, player_id: int, board: Board) -> int | None:
    own = {"player_id": player_id, "period": board.period, "board": board.name}
    merit = connection.scalar(select(high_scores.c.merit).filter_by(**own))
    return None if merit is None else rank_of(connection, high_scores, board, merit)


def _daily(connection: Connection, game: StoredGame, day: date) -> DailyOutcome:
    assert game.finished_at is not None
    player_id, today = game.player_id, clock.today()
    days, todays = days_won_by(connection, player_id), games_of_day(connection, player_id, today)
    picks = picks_for(connection, player_id)
    following = next((rules for rules in picks if not tries_at(todays, rules).first_is_over), None)
    board = daily_board(game.rules, day) if game.ranked else None
    return DailyOutcome(
        streak=days.streak(today),
        rank=_own_rank(connection, player_id, board) if board else None,
        next_game=following.id if following else None,
        next_name=following.name if following else None,
        next_options=following.options if following else None,
        can_retry=day == today and tries_at(todays, game.rules).can_retry,
        month=days.month(day),
        new_trophy=days.trophy_earned(day, game.finished_at),
    )


def _awards(connection: Connection, game: StoredGame) -> list[NewAward]:
    earned = awards_of(connection, game.player_id)
    return [
        NewAward(id=award.id, name=award.name, description=award.description)
        for award in AWARDS.values()
        if earned.get(award.id) == game.finished_at
    ]


def _rating(connection: Connection, game: StoredGame) -> RatingChange | None:
    seat = seat_of(connection, game)
    if seat is None or seat.rating is None:
        return None
    provisional = ratings_of(connection, game.player_id)[game.game].provisional
    return RatingChange(rating=seat.rating, change=seat.rating_change or 0, provisional=provisional)
