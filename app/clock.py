"""The server's time, as UTC milliseconds since 1970: the form in which it is stored.

Days turn at midnight in the site's time zone. A change of zone never turns the date back.
"""

import time
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from app.messages import _

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class _Era(NamedTuple):
    """From `since` until the next era, days turn in this zone."""

    since: int
    zone: tzinfo
    # The one after the last day of the era before, though the zone's own date may be earlier.
    first_day: date

    def day_of(self, millis: int) -> date:
        return max(self.first_day, moment(millis).astimezone(self.zone).date())


_eras = [_Era(0, UTC, date.min)]


def use_zones(zones: Iterable[tuple[int, str]]) -> None:
    """For the whole process: IANA names in order, each with the midnight from which it holds."""
    global _eras
    eras: list[_Era] = []
    for since, name in zones:
        first_day = eras[-1].day_of(since - 1) + timedelta(days=1) if eras else date.min
        eras.append(_Era(since, UTC if name == "UTC" else ZoneInfo(name), first_day))
    _eras = eras


def zone_name() -> str:
    """As it is written after an hour: "UTC", or "New York time"."""
    name = str(_era_at(now()).zone)
    place = name.rpartition("/")[2].replace("_", " ")
    if "/" in name and not name.startswith("Etc"):
        # Translators: A time zone, named after a city: "New York time".
        return _("{place} time", place=place)
    return name


def now() -> int:
    return time.time_ns() // 1_000_000


def moment(millis: int) -> datetime:
    return datetime.fromtimestamp(millis / SECOND, UTC)


def day_of(millis: int) -> date:
    return _era_at(millis).day_of(millis)


def today() -> date:
    return day_of(now())


def end_of(day: date) -> int:
    era = next(era for era in reversed(_eras) if era.first_day <= day)
    midnight = datetime.combine(day + timedelta(days=1), datetime.min.time(), era.zone)
    return max(era.since, int(midnight.timestamp()) * SECOND)


def _era_at(millis: int) -> _Era:
    return next((era for era in reversed(_eras) if era.since <= millis), _eras[0])
