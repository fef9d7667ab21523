"""The challenges that a player has sent and accepted."""

from datetime import datetime

from pydantic import BaseModel
from sqlalchemy import Connection, select

from app import clock
from app.contests.challenges.challenges import find_challenge, finished_tries
from app.contests.challenges.comparing import Comparison
from app.db.tables import challenges, contests, games
from app.errors import NotFound
from app.message_field import MessageText
from app.play.kinds import Kind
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
    sender: MessageText
    outcome: Comparison | None


class Challenges(BaseModel):
    sent: list[Sent]
    accepted: list[Accepted]


def challenges_of(connection: Connection, player_id: int | None) -> Challenges:
    """The newest of each."""
    mine = (games.c.player_id == player_id, games.c.rules_version == RULES_VERSION)
    sent = select(challenges.c.id).join(games).where(*mine).order_by(games.c.number.desc())
    accepted = games_where(connection, *mine, contests.c.kind == Kind.CHALLENGE.value, limit=LISTED)
    return Challenges(
        sent=[_sent(connection, one) for one in connection.scalars(sent.limit(LISTED)).all()],
        accepted=[found for game in accepted if (found := _accepted(connection, game))],
    )


def _sent(connection: Connection, challenge_id: str) -> Sent:
    sent = find_challenge(connection, challenge_id)
    tries = finished_tries(connection, sent)
    return Sent(
        id=challenge_id,
        game=sent.game.game,
        played_at=clock.moment(sent.game.played_at),
        tries=len(tries),
        beaten_by=sum(sent.outcome_of(one) is Comparison.BETTER for one in tries),
    )


def _accepted(connection: Connection, game: StoredGame) -> Accepted | None:
    assert game.contest
    try:
        sent = find_challenge(connection, game.contest.subject)
    except NotFound:
        # An earlier release deleted a challenge with its sender.
        return None
    return Accepted(
        id=sent.id,
        game=game.game,
        played_at=clock.moment(game.played_at),
        sender=sent.game.nickname or name_of(connection, sent.game.player_id),
        outcome=sent.outcome_of(game),
    )
