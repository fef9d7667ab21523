"""The days whose daily deals a player has won, and the streak and trophies that they make."""

from calendar import monthrange
from collections import Counter
from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple

from pydantic import BaseModel, Field
from sqlalchemy import Connection, select

from app.db.tables import days_won

_DAY = timedelta(days=1)


class Trophy(StrEnum):
    BRONZE = "bronze"
    SILVER = "silver"
    GOLD = "gold"


class Month(BaseModel):
    month: str = Field(examples=["2030-01"])
    days: int = Field(description="Days with a daily deal won, on the day or later.")
    trophy: Trophy | None

    @classmethod
    def of(cls, day: date, days: int) -> "Month":
        reached = [trophy for trophy, needed in _days_needed(day).items() if days >= needed]
        return cls(month=f"{day:%Y-%m}", days=days, trophy=reached[-1] if reached else None)

    @property
    def first_day(self) -> date:
        return date.fromisoformat(f"{self.month}-01")

    @property
    def days_needed(self) -> dict[Trophy, int]:
        return _days_needed(self.first_day)

    @property
    def next_trophy(self) -> Trophy | None:
        return next((one for one, needed in self.days_needed.items() if self.days < needed), None)


class DayWon(NamedTuple):
    # When it was first won.
    won_at: int
    # Whether it counts for the streak.
    in_time: bool


class DaysWon(dict[date, DayWon]):
    def streak(self, today: date) -> int:
        """Days in a row, up to today or yesterday."""
        return self._run_up_to(today) or self._run_up_to(today - _DAY)

    def longest_streak(self) -> int:
        ends = (day for day in self if not self._is_in_time(day + _DAY))
        return max(map(self._run_up_to, ends), default=0)

    def month(self, day: date) -> Month:
        return Month.of(day, len(self._times_in_month(day)))

    def months(self) -> list[Month]:
        """Those with a day won, the latest first."""
        counts = Counter(day.replace(day=1) for day in self)
        return [Month.of(first, days) for first, days in sorted(counts.items(), reverse=True)]

    def trophy_earned(self, day: date, at: int) -> Trophy | None:
        """The one that was reached by winning this day's deal at this moment."""
        if day not in self or self[day].won_at != at:
            return None
        days = sum(won_at <= at for won_at in self._times_in_month(day))
        return next((one for one, needed in _days_needed(day).items() if needed == days), None)

    def _times_in_month(self, day: date) -> list[int]:
        days = (day.replace(day=number) for number in range(1, _length_of_month(day) + 1))
        return [self[one].won_at for one in days if one in self]

    def _is_in_time(self, day: date) -> bool:
        return day in self and self[day].in_time

    def _run_up_to(self, last: date) -> int:
        length = 0
        while self._is_in_time(last - length * _DAY):
            length += 1
        return length


def days_won_by(connection: Connection, player_id: int | None) -> DaysWon:
    query = select(*days_won.c["day", "won_at", "in_time"]).filter_by(player_id=player_id)
    rows = connection.execute(query).all()
    return DaysWon({date.fromisoformat(day): DayWon(at, in_time) for day, at, in_time in rows})


def _days_needed(day: date) -> dict[Trophy, int]:
    return {Trophy.BRONZE: 10, Trophy.SILVER: 20, Trophy.GOLD: _length_of_month(day)}


def _length_of_month(day: date) -> int:
    return monthrange(day.year, day.month)[1]
