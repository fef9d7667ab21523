"""The table of secret seeds that are proved winnable and wait to be dealt."""

import random
from collections import Counter

from sqlalchemy import Connection, delete, func, insert, select

from app.db.tables import winnable_deals
from app.levels import Deal, Level
from app.play.stored import variant_columns
from app.rules.game import Game
from app.rules.games import every_variant

Shelf = tuple[Game, Level]
# About how the levels are spread among winnable deals.
_SHARES = {Level.EASY: 2, Level.MEDIUM: 6, Level.HARD: 2}


def take_ready_deal(
    connection: Connection, game: Game, level: Level | None, spare: int = 0
) -> Deal | None:
    """Of any level for None. It leaves `spare` deals of a level to others."""
    for shelf in [level] if level else _any_level():
        on_shelf = select(winnable_deals.c.seed).filter_by(**variant_columns(game), level=shelf)
        query = on_shelf.offset(spare).limit(1).with_for_update(skip_locked=True)
        if seed := connection.scalar(query):
            connection.execute(delete(winnable_deals).filter_by(**variant_columns(game), seed=seed))
            return Deal(seed, shelf)
    return None


def keep_ready(connection: Connection, game: Game, deal: Deal) -> None:
    connection.execute(insert(winnable_deals), variant_columns(game) | deal._asdict())


def count_ready(connection: Connection) -> Counter[Shelf]:
    shelf = (winnable_deals.c.game, winnable_deals.c.options, winnable_deals.c.level)
    rows = connection.execute(select(*shelf, func.count()).group_by(*shelf))
    known = {tuple(variant_columns(game).values()): game for game in every_variant()}
    return Counter(
        {
            (known[game, options], Level(level)): count
            for game, options, level, count in rows
            if level and (game, options) in known
        }
    )


def _any_level() -> list[Level | None]:
    """Ungraded deals first; then so that the one taken is much like any winnable deal."""
    drawn = random.choices(list(_SHARES), list(_SHARES.values()))
    return [None, *dict.fromkeys([*drawn, *reversed(Level)])]
