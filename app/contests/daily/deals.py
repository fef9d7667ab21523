"""Fixing a day's deal, and a player's tries at it."""

from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import Connection, select

from app import clock
from app.db.tables import daily_deals, games
from app.db.upsert import insert_if_new
from app.errors import Conflict, Refusal
from app.levels import Level
from app.messages import _
from app.play.contest import Contest
from app.play.contests import open_contest
from app.play.daily_credit import is_retry, streak_closes_at
from app.play.dealing import deal, draft
from app.play.kinds import Kind
from app.play.state import StoredGame
from app.play.stored import games_where
from app.players.identity import Player, lock_player
from app.rules.game import Game
from app.rules.games import GAMES, stored_game
from app.rules.history import Status
from app.rules.options import format_options

DAYS_KEPT_OPEN = 366


@dataclass
class Tries:
    """A player's games on one deal: those of its own day, then later ones, newest first."""

    games: list[StoredGame]

    @property
    def first(self) -> StoredGame | None:
        """A try made as a guest before signing in gives way to the account's own.

        A deal that was put away untouched is no try: it showed no more than one that is left open.
        """
        on_the_day = (game for game in self.games if game.contest and not is_retry(game))
        tries = (game for game in on_the_day if game.playing or not game.untouched)
        return max(tries, key=lambda game: game.ranked, default=None)

    @property
    def retry(self) -> StoredGame | None:
        """The one that is open or was won, unless it was a guest's and cannot keep the streak."""
        own = (game for game in self.games if is_retry(game) and streak_closes_at(game))
        return next((game for game in own if game.status != Status.LOST), None)

    @property
    def first_is_lost(self) -> bool:
        return self.first is not None and self.first.status == Status.LOST

    @property
    def can_retry(self) -> bool:
        return self.first_is_lost and (self.retry is None or self.retry.playing)

    @property
    def first_is_over(self) -> bool:
        return self.first is not None and not self.first.playing


def check_day(day: date) -> None:
    today = clock.today()
    first = today - timedelta(days=DAYS_KEPT_OPEN)
    if not first <= day <= today:
        raise Refusal(
            "no_such_day",
            _(
                "Daily deals can be played from {first} to {last} ({zone}).",
                first=str(first),
                last=str(today),
                zone=clock.zone_name(),
            ),
        )


def play_daily(
    connection: Connection, player: Player, rules: Game, day: date, seed: str, retry: bool = False
) -> tuple[StoredGame, bool]:
    """The player's game, and whether it is new. A past day's can be played again, unranked."""
    lock_player(connection, player.id)
    game = draft(player.id, rules, seed, player.preferences.autoplay)
    tries = tries_at(games_of_day(connection, player.id, day), rules)
    if day < clock.today():
        tried = next((one for one in tries.games if one.playing and not one.contest), None)
        game.seed_known = True
    else:
        if retry and not tries.first_is_lost:
            raise Conflict(
                "no_retry", _("You can try again once you have lost your first try today.")
            )
        tried = tries.retry if retry else tries.first
        game.ranked, game.winnable = not retry, True
        game.contest = open_contest(connection, _contest_of(day, retry))
    game.deal_day, game.level = day.isoformat(), levels_of_day(connection, day).get(rules)
    return (tried, False) if tried else (deal(connection, game), True)


def _contest_of(day: date, retry: bool) -> Contest:
    """One for all of a day's deals. Choosing a site's first time zone can move the day's end."""
    kind, end = Kind.RETRY if retry else Kind.DAILY, clock.end_of(day)
    return Contest(
        f"{kind} {day} {end}", kind, str(day), closes_at=end, secret_until=end, hints=retry
    )


def games_of_day(connection: Connection, player_id: int | None, day: date) -> list[StoredGame]:
    """The player's games on all of a day's deals, in the order of `Tries`."""
    found = games_where(connection, games.c.player_id == player_id, games.c.deal_day == str(day))
    return sorted(found, key=lambda game: game.contest is None)


def tries_at(days_games: list[StoredGame], rules: Game) -> Tries:
    deal = (rules.id, format_options(rules.named_options))
    return Tries([game for game in days_games if (game.game, game.options) == deal])


def stored_seed(connection: Connection, rules: Game, day: date) -> str | None:
    seed: str | None = connection.scalar(select(daily_deals.c.seed).filter_by(**_key(rules, day)))
    return seed


def drawn_deals(connection: Connection, day: date) -> dict[Game, Level | None]:
    rows = connection.execute(select(daily_deals).filter_by(day=day.isoformat()))
    return {
        stored_game(row.game, row.options): Level(row.level) if row.level else None
        for row in rows
        if row.game in GAMES
    }


def levels_of_day(connection: Connection, day: date) -> dict[Game, Level | None]:
    """A day that has not begun tells nothing."""
    return drawn_deals(connection, day) if day <= clock.today() else {}


def propose_seed(
    connection: Connection, rules: Game, day: date, seed: str, level: Level | None = None
) -> str:
    insert_if_new(connection, daily_deals, _key(rules, day) | {"seed": seed, "level": level})
    return stored_seed(connection, rules, day) or seed


def _key(rules: Game, day: date) -> dict[str, str | None]:
    options = format_options(rules.changed_options)
    return {"day": day.isoformat(), "game": rules.id, "options": options}
