"""The time zone is kept in the database, so that every command and node has the same days."""

from functools import cache
from zoneinfo import available_timezones

from sqlalchemy import Connection, delete, insert, select

from app import clock
from app.db.tables import games, installation, time_zones
from app.errors import Refusal
from app.messages import _
from app.rules.errors import quoted

# How often a server reads them, and the time that it has for that before a change takes effect.
READ_EVERY = 30 * clock.SECOND
_NOTICE = 4 * READ_EVERY


@cache
def all_zones() -> list[str]:
    return sorted(available_timezones() | {"UTC"})


def known_zone(typed: str) -> str:
    wanted = typed.strip().lower().replace(" ", "_")
    for name in all_zones():
        if name.lower() == wanted:
            return name
    raise Refusal(
        "bad_timezone",
        _("{name} is not a time zone. Name one like Europe/Paris.", name=quoted(typed)),
    )


def use_stored_zones(connection: Connection) -> None:
    clock.use_zones(_stored(connection) or [(0, "UTC")])


def chosen_zone(connection: Connection) -> str | None:
    """None in a database that no server has run on since it began to keep its zone."""
    stored = _stored(connection)
    return stored[-1][1] if stored else None


def choose_zone(connection: Connection, name: str) -> int | None:
    """Today ends when its players were told that it would. Gives that time, if the zone waits."""
    # Nodes may start together.
    connection.execute(select(installation).with_for_update())
    if chosen_zone(connection) != name:
        soon = clock.now() + _NOTICE
        is_new = connection.scalar(select(games.c.number).limit(1)) is None
        connection.execute(delete(time_zones).where(time_zones.c.since > (-1 if is_new else soon)))
        use_stored_zones(connection)
        if (present := chosen_zone(connection)) != name:
            since = clock.end_of(clock.day_of(soon)) if present else 0
            connection.execute(insert(time_zones).values(since=since, name=name))
    use_stored_zones(connection)
    return zone_waits_until(connection)


def zone_waits_until(connection: Connection) -> int | None:
    """When the chosen zone takes effect, if it has yet to."""
    return next((since for since, _ in _stored(connection) if since > clock.now()), None)


def _stored(connection: Connection) -> list[tuple[int, str]]:
    rows = connection.execute(select(time_zones).order_by(time_zones.c.since))
    return [(row.since, row.name) for row in rows]
