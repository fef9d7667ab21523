"""The awards, and what earns each."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, select

from app.db.tables import awards
from app.levels import Level
from app.messages import _, pgettext
from app.rules.game import Family
from app.rules.games import GAMES
from app.standings.trophies import DaysWon, DayWon


class Win(NamedTuple):
    game: str
    options: str
    level: str | None
    undos: int
    # It began from another game, so its cards were known.
    copied: bool
    retry: bool
    # For a daily deal: its day, and whether the win counts for the streak.
    day: str | None
    in_time: bool
    at: int


@dataclass
class Achievements:
    """What a player's wins add up to."""

    # By game.
    wins: Counter[str]
    days: DaysWon
    # When each award was earned, by its id.
    earned: dict[str, int]

    def add(self, win: Win) -> None:
        """Wins must come in the order in which they happened."""
        self.wins[win.game] += 1
        if win.day:
            day = date.fromisoformat(win.day)
            before = self.days.get(day, DayWon(win.at, in_time=False))
            self.days[day] = DayWon(before.won_at, before.in_time or win.in_time)
        for award in AWARDS.values():
            if award.id not in self.earned and award.is_earned(win, self):
                self.earned[award.id] = win.at


Condition = Callable[[Win, Achievements], bool]


class Award(NamedTuple):
    id: str
    name: str
    description: str
    is_earned: Condition


def _wins(count: int) -> Condition:
    return lambda win, so_far: so_far.wins.total() >= count


def _variant(game: str, option: str) -> Condition:
    return lambda win, so_far: win.game == game and option in win.options.split() and not win.copied


def _streak(days: int) -> Condition:
    return lambda win, so_far: win.in_time and so_far.days.longest_streak() >= days


def _without_undo(win: Win, so_far: Achievements) -> bool:
    had_the_choice = win.game in GAMES and GAMES[win.game].allows_undo
    return had_the_choice and not (win.undos or win.copied)


def _hard(win: Win, so_far: Achievements) -> bool:
    return win.level == Level.HARD


def _every_family(win: Win, so_far: Achievements) -> bool:
    return {kind.family for kind in GAMES.values() if so_far.wins[kind.id]} == set(Family)


FIRST_WIN = Award("first-win", pgettext("award", "First win"), _("Win a game."), _wins(1))
AWARDS = {
    award.id: award
    for award in (
        FIRST_WIN,
        Award(
            "no-undo",
            pgettext("award", "No looking back"),
            _("Win a game without using Undo."),
            _without_undo,
        ),
        Award("hard-deal", pgettext("award", "The hard way"), _("Win a Hard deal."), _hard),
        Award(
            "draw-three",
            pgettext("award", "Three at a time"),
            _("Win Klondike, drawing three cards."),
            _variant("klondike", "draw=3"),
        ),
        Award(
            "four-suit-spider",
            pgettext("award", "All four suits"),
            _("Win Spider with four suits."),
            _variant("spider", "suits=4"),
        ),
        Award(
            "every-family",
            pgettext("award", "All-rounder"),
            _("Win a game of every family."),
            _every_family,
        ),
        Award(
            "first-daily",
            pgettext("award", "Good morning"),
            _("Win a daily deal."),
            lambda win, so_far: bool(win.day),
        ),
        Award(
            "comeback",
            pgettext("award", "Comeback"),
            _("Win a daily deal after losing your first try."),
            lambda win, so_far: win.retry,
        ),
        Award(
            "week-streak",
            pgettext("award", "A full week"),
            _("Win a daily deal 7 days in a row."),
            _streak(7),
        ),
        Award(
            "month-streak",
            pgettext("award", "Thirty mornings"),
            _("Win a daily deal 30 days in a row."),
            _streak(30),
        ),
        Award("hundred-wins", pgettext("award", "A hundred wins"), _("Win 100 games."), _wins(100)),
        Award(
            "thousand-wins",
            pgettext("award", "A thousand wins"),
            _("Win 1,000 games."),
            _wins(1000),
        ),
    )
}


def awards_of(connection: Connection, player_id: int | None) -> dict[str, int]:
    """When each was earned, by its id. The earliest comes first."""
    query = select(*awards.c["award", "earned_at"]).filter_by(player_id=player_id)
    rows = connection.execute(query.order_by(awards.c.earned_at, awards.c.award))
    return {row.award: row.earned_at for row in rows}
