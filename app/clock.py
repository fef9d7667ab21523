"""The server's time, as UTC milliseconds since 1970: the form in which it is stored."""

import time
from datetime import UTC, date, datetime

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def now() -> int:
    return time.time_ns() // 1_000_000


def moment(millis: int) -> datetime:
    return datetime.fromtimestamp(millis / SECOND, UTC)


def day_of(millis: int) -> date:
    return moment(millis).date()


def today() -> date:
    return day_of(now())


def end_of(day: date) -> int:
    return (day - date(1970, 1, 1)).days * DAY + DAY
