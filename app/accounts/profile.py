"""A player's public page: ratings, records, streaks, and games that are public anyway."""

from datetime import datetime

from pydantic import BaseModel, Field
from sqlalchemy import Connection, select

from app import clock
from app.accounts.credentials import credentials_of
from app.contests.daily.overview import daily_totals
from app.contests.daily.variants import daily_variants
from app.contests.races.ratings import Rating, ratings_of
from app.db.tables import games, high_scores, players, racers, win_rates
from app.errors import NotFound
from app.generated_names import name_to_show
from app.message_field import MessageText
from app.play.kinds import contest_fields
from app.play.outcome import Outcome, outcome_of
from app.play.presenting import seconds
from app.play.state import Ending, StoredGame
from app.play.stored import games_where
from app.play.summary import ContestBrief
from app.rules.games import GAMES
from app.rules.history import Status
from app.standings.boards import RACE_BOARD
from app.standings.statistics import summed, tallies_of
from app.standings.trophies import days_won_by

_GAMES_SHOWN = 20


class Record(BaseModel):
    """Of ranked games outside daily deals and races, with any options."""

    played: int
    won: int
    streak: int
    best_streak: int
    best_score: int | None
    best_seconds: float | None = Field(description="The fastest win, in total time.")
    fewest_moves: int | None


class Totals(BaseModel):
    played: int = 0
    won: int = 0


class PublicGame(BaseModel):
    id: str
    game: str
    options: dict[str, str]
    status: Status
    ending: Ending | None
    outcome: Outcome
    score: int
    moves: int
    seconds: float
    contest: ContestBrief | None = None
    day: str | None
    race_id: str | None
    played_at: datetime


class Profile(BaseModel):
    name: MessageText
    is_you: bool
    is_guest: bool
    program: bool = Field(description="It has declared itself one, and stands on no board.")
    hidden: bool = Field(description="Then only its player gets this.")
    ratings: dict[str, Rating] = Field(description="By game.")
    records: dict[str, Record] = Field(description="By game.")
    daily_streak: int
    dailies: Totals = Field(description="Ranked daily deals.")
    races: Totals = Field(description="As on the race board.")
    games: list[PublicGame] = Field(description="The latest that are on a board or from a race.")


def profile_of(connection: Connection, name: str, viewer: int | None) -> Profile:
    found = credentials_of(connection, name)
    player = (
        connection.execute(select(players).filter_by(id=found.player_id)).one() if found else None
    )
    if player is None or (player.hidden and player.id != viewer):
        raise NotFound("player")
    tallies = sorted(tallies_of(connection, player.id).values(), key=lambda tally: -tally.played)
    on_race_board = select(*win_rates.c["played", "won"]).filter_by(
        player_id=player.id, period=RACE_BOARD.period, board=RACE_BOARD.name
    )
    dailies_played, dailies_won = daily_totals(connection, player.id)
    return Profile(
        name=name_to_show(player.name, player.password_hash is None),
        is_you=player.id == viewer,
        is_guest=player.password_hash is None,
        program=player.is_program,
        hidden=player.hidden,
        ratings=ratings_of(connection, player.id),
        records={
            tally.game: Record.model_validate(summed([tally]), from_attributes=True)
            for tally in tallies
            if tally.played and tally.game in GAMES
        },
        daily_streak=days_won_by(connection, player.id).streak(clock.today()),
        dailies=Totals(played=dailies_played, won=dailies_won),
        races=Totals(**(connection.execute(on_race_board).mappings().first() or {})),
        games=[_shown(game) for game in _public_games(connection, player.id)],
    )


def _public_games(connection: Connection, player_id: int) -> list[StoredGame]:
    # Today's daily deals are on boards, but stay secret until the day is over.
    most = _GAMES_SHOWN + len(daily_variants())
    on_boards = select(high_scores.c.game_number).filter_by(player_id=player_id).distinct()
    raced = select(racers.c.game_number).filter_by(player_id=player_id)
    raced = raced.where(racers.c.place.is_not(None)).order_by(racers.c.seen_at.desc())
    numbers = [*connection.scalars(on_boards), *connection.scalars(raced.limit(most))]
    found = games_where(connection, games.c.number.in_(sorted(filter(None, numbers))[-most:]))
    public = [game for game in found if _is_listed(game)]
    return sorted(public, key=lambda game: -game.played_at)[:_GAMES_SHOWN]


def _is_listed(game: StoredGame) -> bool:
    """Not if it is for a closed audience, or would tell whose a nickname is."""
    is_closed = game.contest and game.contest.audience and not game.contest.is_public
    return game.seed_is_public and game.has_known_rules and not (is_closed or game.nickname)


def _shown(game: StoredGame) -> PublicGame:
    worked_out = {
        "options": game.rules.options,
        "outcome": outcome_of(game),
        "seconds": seconds(game.millis),
        "played_at": clock.moment(game.played_at),
        **contest_fields(game),
    }
    copied = {
        name: getattr(game, name) for name in PublicGame.model_fields.keys() - worked_out.keys()
    }
    return PublicGame.model_validate(copied | worked_out)
