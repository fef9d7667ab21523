"""The sender's score as their clock ran. It takes a replay, so the first to ask stores it."""

import json

from sqlalchemy import Connection, select, update

from app.askers import ChargedRead
from app.contests.challenges.challenges import find_challenge
from app.db.database import Database
from app.db.tables import challenges
from app.play.log import log_of
from app.play.presenting import seconds
from app.play.replay import retrace

Pace = list[tuple[float, int]]


async def pace_of(database: Database, replay: ChargedRead, challenge_id: str) -> Pace:
    """For a challenge that exists."""
    if stored := await database.read(_stored, challenge_id):
        return [(at, score) for at, score in json.loads(stored)]
    pace = await replay(_replayed, challenge_id)
    await database.write(_store, challenge_id, pace)
    return pace


def _stored(connection: Connection, challenge_id: str) -> str | None:
    pace: str | None = connection.scalar(select(challenges.c.pace).filter_by(id=challenge_id))
    return pace


def _store(connection: Connection, challenge_id: str, pace: Pace) -> None:
    connection.execute(update(challenges).filter_by(id=challenge_id).values(pace=json.dumps(pace)))


def _replayed(connection: Connection, challenge_id: str) -> Pace:
    _, game, second_try = find_challenge(connection, challenge_id)
    if second_try:
        return [(0, game.score)]
    pace: Pace = []
    for past, history, _ in retrace(game, log_of(connection, game)):
        if not pace or pace[-1][1] != history.score:
            pace.append((seconds(past.millis), history.score))
    return pace
