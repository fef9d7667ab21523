"""A player's three deals of today, with their streak and the month's trophy."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection

from app import clock
from app.contests.daily.deals import games_of_day, tries_at
from app.contests.daily.progress import DealProgress, progress_at
from app.contests.daily.variants import picks_for
from app.standings.trophies import Month, days_won_by


class Today(NamedTuple):
    day: date
    deals: list[DealProgress]
    streak: int
    month: Month


def today_of(connection: Connection, player_id: int | None) -> Today:
    day, days = clock.today(), days_won_by(connection, player_id)
    played = games_of_day(connection, player_id, day)
    picks = picks_for(connection, player_id)
    deals = [progress_at(rules, day, tries_at(played, rules)) for rules in picks]
    return Today(day, deals, days.streak(day), days.month(day))
