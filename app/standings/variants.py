"""A player's results by options and level: one suit and four share no win rate."""

from collections import defaultdict
from typing import NamedTuple

from sqlalchemy import Connection, select

from app.db.tables import games
from app.levels import Level
from app.rules.history import Status

# So that the reading takes no longer for a player of many years.
LOOKED_AT = 1000
RECENT = 10
_LEVEL_ORDER = [*Level, None]


class VariantResults(NamedTuple):
    # As stored with a game.
    options: str
    level: str | None
    # Whether each game was won, the latest first. An open game is not won.
    results: list[bool]

    @property
    def played(self) -> int:
        return len(self.results)

    @property
    def won(self) -> int:
        return sum(self.results)

    @property
    def won_recently(self) -> int | None:
        """Of the last ten. None until there are earlier games to compare them with."""
        return sum(self.results[:RECENT]) if self.played > RECENT else None


def results_by_variant(
    connection: Connection, player_id: int | None, game: str | None
) -> dict[str, list[VariantResults]]:
    """By game. Those among the player's latest deals count, as they do in the totals."""
    columns = games.c["game", "options", "level", "started_at", "status", "counted", "ranked"]
    query = select(*columns).filter_by(player_id=player_id)
    if game:
        query = query.filter_by(game=game)
    results = defaultdict(list)
    for row in connection.execute(query.order_by(games.c.number.desc()).limit(LOOKED_AT)):
        if row.started_at is not None:
            won = row.status == Status.WON and (row.ranked or not row.counted)
            results[row.game, row.options, row.level].append(won)
    by_game = defaultdict(list)
    for key in sorted(results, key=lambda key: (key[1], _LEVEL_ORDER.index(key[2]))):
        by_game[key[0]].append(VariantResults(*key[1:], results[key]))
    return dict(by_game)
