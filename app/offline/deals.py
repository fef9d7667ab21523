"""Winnable deals for browsers to keep at hand.

A seed that a browser has is no secret, so it leaves the ready deals for good. But any number of
players can play it unranked: all share one shelf of such seeds, which stops growing when full.
"""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, func, insert, select

from app.db.database import Database
from app.db.tables import games, offline_deals
from app.deals.supply import WinnableDeals
from app.levels import Level
from app.play.stored import variant_columns
from app.play.usual_level import usual_levels
from app.rules import RULES_VERSION
from app.rules.game import Game
from app.rules.games import GAMES, game_for, stored_game

AT_HAND = 3
MOST_VARIANTS = 6
FULL_SHELF = 300
_RECENT_GAMES = 100


class OfflineDeal(NamedTuple):
    game: str
    options: str
    seed: str
    level: Level


class _Hand(NamedTuple):
    rules: Game
    level: Level
    seeds: list[str]
    may_grow: bool


async def deals_for(
    database: Database, supply: WinnableDeals, player_id: int, held: Collection[str]
) -> tuple[list[OfflineDeal], bool]:
    """What a browser should hold from now on, and whether that is all it could wish for.

    It takes at most one ready deal of each kind, never the last, and waits for no search.
    """
    hands = await database.read(_hands, player_id, set(held))
    for rules, level, seeds, may_grow in hands:
        is_short = may_grow and len(seeds) < AT_HAND
        if is_short and (deal := await supply.ready(rules, level, spare=1)):
            await database.write(_shelve, rules, deal.seed, level)
            seeds.append(deal.seed)
    deals = [
        OfflineDeal(**variant_columns(hand.rules), seed=seed, level=hand.level)
        for hand in hands
        for seed in hand.seeds
    ]
    return deals, len(deals) == AT_HAND * len(hands)


def level_of(connection: Connection, rules: Game, seed: str) -> str | None:
    """By our own records: an upload's word is not taken for it."""
    query = select(offline_deals.c.level).filter_by(**variant_columns(rules), seed=seed)
    level: str | None = connection.scalar(query)
    return level


def _shelve(connection: Connection, rules: Game, seed: str, level: Level) -> None:
    connection.execute(
        insert(offline_deals), variant_columns(rules) | {"seed": seed, "level": level}
    )


def _hands(connection: Connection, player_id: int, held: set[str]) -> list[_Hand]:
    usual = usual_levels(connection, player_id)
    return [
        _hand(connection, player_id, rules, level, held)
        for rules in _variants_of(connection, player_id)
        for level in (Level.EASY, Level.HARD if usual[rules.id] is Level.HARD else Level.MEDIUM)
    ]


def _variants_of(connection: Connection, player_id: int) -> list[Game]:
    """The latest played first; for a newcomer, those that the lobby leads with."""
    query = (
        select(games.c.game, games.c.options)
        .filter_by(player_id=player_id, rules_version=RULES_VERSION)
        .order_by(games.c.number.desc())
        .limit(_RECENT_GAMES)
    )
    played = [stored_game(*row) for row in connection.execute(query)]
    featured = [game_for(kind.id) for kind in GAMES.values() if kind.featured]
    return list(dict.fromkeys(played or featured))[:MOST_VARIANTS]


def _hand(
    connection: Connection, player_id: int, rules: Game, level: Level, held: set[str]
) -> _Hand:
    on_shelf = select(offline_deals.c.seed).filter_by(**variant_columns(rules), level=level)
    # Shuffled, so that a player's two devices seldom hold the same deal.
    shelf = connection.scalars(on_shelf.order_by(func.random())).all()
    theirs = select(games.c.seed).filter_by(player_id=player_id, game=rules.id, seed_known=True)
    played = set(connection.scalars(theirs.where(games.c.seed.in_(shelf))))
    may_grow = len(shelf) < FULL_SHELF
    # Whoever has played a full shelf goes round it again.
    seeds = [seed for seed in shelf if seed not in played or not may_grow]
    seeds.sort(key=lambda seed: (seed in played, seed not in held))
    return _Hand(rules, level, seeds[:AT_HAND], may_grow)
