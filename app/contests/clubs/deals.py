"""A round's deals. Each is drawn when its first player asks, so an idle club costs no solving."""

from collections.abc import Collection
from typing import NamedTuple

from async_lru import alru_cache
from sqlalchemy import Connection, insert, select, update

from app.askers import Asker
from app.contests.clubs.club import clubs_where
from app.contests.clubs.rounds import contest_of, hold, open_round_of
from app.db.database import Database
from app.db.tables import club_deals, club_tries, clubs, games
from app.deals.supply import WinnableDeals
from app.errors import NotFound
from app.levels import Level
from app.play.contests import open_contest
from app.play.dealing import deal, draft
from app.play.state import StoredGame
from app.play.stored import games_where
from app.players.identity import Player
from app.rules.game import Game
from app.rules.games import stored_game


class StoredDeal(NamedTuple):
    id: int
    round_id: int
    number: int
    game: str
    options: str
    level: str | None
    seed: str | None

    @property
    def rules(self) -> Game:
        return stored_game(self.game, self.options)


class Dealt(NamedTuple):
    game: StoredGame
    is_new: bool


def deals_of(connection: Connection, round_ids: Collection[int]) -> list[StoredDeal]:
    query = select(*club_deals.c[StoredDeal._fields]).where(club_deals.c.round_id.in_(round_ids))
    return [StoredDeal(*row) for row in connection.execute(query.order_by(club_deals.c.number))]


def play_deal(
    connection: Connection, player: Player, club_id: str, number: int
) -> Dealt | StoredDeal:
    """The member's one try; or else the deal, whose seed must be drawn first."""
    club, member = hold(connection, club_id, player.id)
    round = open_round_of(connection, club.id)
    wanted = next((one for one in deals_of(connection, [round.id]) if one.number == number), None)
    if wanted is None:
        raise NotFound("deal")
    if wanted.seed is None:
        return wanted
    key = {"deal_id": wanted.id, "member_id": member.id}
    tried = select(club_tries.c.game_number).filter_by(**key).scalar_subquery()
    for game in games_where(connection, games.c.number == tried):
        return Dealt(game, False)
    game = draft(player.id, wanted.rules, wanted.seed, player.preferences.autoplay)
    game.contest = open_contest(connection, contest_of(club, round))
    game.winnable, game.level = True, wanted.level
    connection.execute(insert(club_tries), key | {"game_number": deal(connection, game).number})
    return Dealt(game, True)


class ClubSeeds:
    def __init__(self, database: Database, supply: WinnableDeals) -> None:
        self._database, self._supply = database, supply
        # A class that begins together shares one search, which ends when the last has gone.
        self.draw = alru_cache(ttl=0, key=lambda _, wanted, asker: wanted.id)(self._draw)

    async def _draw(self, club_id: str, wanted: StoredDeal, asker: Asker) -> None:
        if wanted.level:
            level = Level(wanted.level)
            seed, _ = await self._supply.take_graded(wanted.rules, level, asker=asker)
        else:
            seed = await self._supply.take(wanted.rules, asker=asker)
        await self._database.write(_propose_seed, club_id, wanted.id, seed)


def _propose_seed(connection: Connection, club_id: str, deal_id: int, seed: str) -> None:
    """If two nodes draw at once, both use the one that is kept."""
    clubs_where(connection, clubs.c.id == club_id, lock=True)
    connection.execute(update(club_deals).filter_by(id=deal_id, seed=None).values(seed=seed))
