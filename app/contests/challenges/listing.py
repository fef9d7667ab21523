"""The challenges that a player has sent and accepted."""

from datetime import datetime

from pydantic import BaseModel
from sqlalchemy import Connection, select

from app import clock
from app.contests.challenges.challenges import finished_tries, original_of
from app.contests.challenges.comparing import Comparison, compare, is_second_try
from app.db.tables import challenges, games
from app.errors import NotFound
from app.play.state import StoredGame
from app.play.stored import games_where
from app.players.identity import name_of
from app.rules import RULES_VERSION

LISTED = 50


class Listed(BaseModel):
    id: str
    game: str
    played_at: datetime


class Sent(Listed):
    tries: int
    beaten_by: int


class Accepted(Listed):
    sender: str
    outcome: Comparison | None


class Challenges(BaseModel):
    sent: list[Sent]
    accepted: list[Accepted]


def challenges_of(connection: Connection, player_id: int | None) -> Challenges:
    """The newest of each."""
    mine = (games.c.player_id == player_id, games.c.rules_version == RULES_VERSION)
    sent = select(challenges.c.id).join(games).where(*mine).order_by(games.c.number.desc())
    accepted = games_where(connection, *mine, games.c.challenge_id.is_not(None), limit=LISTED)
    return Challenges(
        sent=[_sent(connection, one) for one in connection.scalars(sent.limit(LISTED)).all()],
        accepted=[found for game in accepted if (found := _accepted(connection, game))],
    )


def _sent(connection: Connection, challenge_id: str) -> Sent:
    original, tries = (
        original_of(connection, challenge_id),
        finished_tries(connection, challenge_id),
    )
    timed = not is_second_try(connection, original)
    return Sent(
        id=challenge_id,
        game=original.game,
        played_at=clock.moment(original.played_at),
        tries=len(tries),
        beaten_by=sum(compare(one, original, timed) is Comparison.BETTER for one in tries),
    )


def _accepted(connection: Connection, game: StoredGame) -> Accepted | None:
    try:
        original = original_of(connection, game.challenge_id or "")
    except NotFound:
        # An earlier release deleted a challenge with its sender.
        return None
    return Accepted(
        id=game.challenge_id or "",
        game=game.game,
        played_at=clock.moment(game.played_at),
        sender=name_of(connection, original.player_id),
        outcome=compare(game, original, timed=not is_second_try(connection, original)),
    )
