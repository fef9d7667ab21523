"""Fixing a day's deal, and a player's try at it."""

from datetime import date, timedelta

from sqlalchemy import Connection, select

from app import clock
from app.db.tables import daily_deals, games
from app.db.upsert import insert_if_new
from app.errors import Refusal
from app.levels import Level
from app.play.dealing import deal, draft
from app.play.state import StoredGame
from app.play.stored import games_where
from app.players.identity import Player, lock_player
from app.rules.game import Game
from app.rules.games import GAMES

DAYS_KEPT_OPEN = 366


def check_day(day: date) -> None:
    today = clock.today()
    first = today - timedelta(days=DAYS_KEPT_OPEN)
    if not first <= day <= today:
        raise Refusal(
            "no_such_day",
            f"Daily deals can be played from {first} to {today} ({clock.zone_name()}).",
        )


def featured_game(day: date) -> str:
    """The best-known games take turns."""
    kinds = [kind.id for kind in GAMES.values() if kind.featured]
    return kinds[day.toordinal() % len(kinds)]


def play_daily(
    connection: Connection, player: Player, rules: Game, day: date, seed: str
) -> tuple[StoredGame, bool]:
    """The player's game, and whether it is new. A past day's can be played again, unranked."""
    lock_player(connection, player.id)
    game = draft(player.id, rules, seed, player.preferences.autoplay)
    if day < clock.today():
        tries = every_try_of(connection, player.id, day)
        tried = next((t for t in tries if t.game == rules.id and t.past_day and t.playing), None)
        game.seed_known, game.past_day = True, day.isoformat()
    else:
        tried = tries_of(connection, player.id, day).get(rules.id)
        game.ranked = game.winnable = True
        game.day = day.isoformat()
        game.secret_until = game.board_closes_at = clock.end_of(day)
    game.level = levels_of_day(connection, day).get(rules.id)
    return (tried, False) if tried else (deal(connection, game), True)


def every_try_of(connection: Connection, player_id: int | None, day: date) -> list[StoredGame]:
    """The player's games on a day's deals: the day's own, then later ones, newest first."""
    return [
        game
        for dealt_for in (games.c.day, games.c.past_day)
        for game in games_where(connection, games.c.player_id == player_id, dealt_for == str(day))
    ]


def tries_of(connection: Connection, player_id: int | None, day: date) -> dict[str, StoredGame]:
    """By game. A try made as a guest before signing in gives way to the account's own.

    A deal that was put away untouched is no try: it showed no more than one that is left open.
    """
    found = games_where(connection, games.c.player_id == player_id, games.c.day == day.isoformat())
    tries = (game for game in found if game.playing or not game.untouched)
    return {game.game: game for game in sorted(tries, key=lambda game: game.ranked)}


def stored_seed(connection: Connection, rules: Game, day: date) -> str | None:
    query = select(daily_deals.c.seed).filter_by(day=day.isoformat(), game=rules.id)
    seed: str | None = connection.scalar(query)
    return seed


def levels_of_day(connection: Connection, day: date) -> dict[str, Level]:
    """By game, for the deals that have been drawn. A day that has not begun tells nothing."""
    query = select(daily_deals.c.game, daily_deals.c.level).filter_by(day=day.isoformat())
    rows = connection.execute(query) if day <= clock.today() else ()
    return {kind: Level(level) for kind, level in rows if level}


def propose_seed(
    connection: Connection, rules: Game, day: date, seed: str, level: Level | None = None
) -> str:
    row = {"day": day.isoformat(), "game": rules.id, "seed": seed, "level": level}
    insert_if_new(connection, daily_deals, row)
    return stored_seed(connection, rules, day) or seed
