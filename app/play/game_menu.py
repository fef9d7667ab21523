"""The one order in which a player is offered the games."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select

from app.db.tables import games
from app.play.listing import TOUCHED
from app.rules.game import Family, Game
from app.rules.games import GAMES

_LOOKED_AT = 100
_MOST_OWN = 6


class GameMenu(NamedTuple):
    """Every game, once."""

    # The player's own, the most played first.
    own: list[type[Game]]
    # Those of the best known that are not the player's own.
    popular: list[type[Game]]
    # The rest.
    families: dict[Family, list[type[Game]]]

    @property
    def groups(self) -> dict[str, list[type[Game]]]:
        """By their headings. None is empty."""
        groups = {"Your games": self.own, "Popular games": self.popular}
        groups |= {family.value: kinds for family, kinds in self.families.items()}
        return {heading: kinds for heading, kinds in groups.items() if kinds}

    @property
    def games(self) -> list[type[Game]]:
        return [kind for kinds in self.groups.values() for kind in kinds]


def menu_with(played: Sequence[str] = ()) -> GameMenu:
    """
    >>> [kind.id for kind in menu_with(["golf", "spider"]).games[:4]]
    ['golf', 'spider', 'klondike', 'freecell']
    """
    own = [GAMES[kind] for kind in played[:_MOST_OWN]]
    others = [kind for kind in GAMES.values() if kind not in own]
    popular = sorted((kind for kind in others if kind.featured), key=lambda kind: kind.featured)
    rest = sorted((kind for kind in others if not kind.featured), key=lambda kind: kind.name)
    families = {family: [kind for kind in rest if kind.family is family] for family in Family}
    return GameMenu(own, popular, families)


def game_menu(connection: Connection, player_id: int | None) -> GameMenu:
    """Goes by the player's last hundred games. Of two played as often, the later leads."""
    query = (
        select(games.c.game)
        .where(games.c.player_id == player_id, TOUCHED)
        .order_by(games.c.number.desc())
        .limit(_LOOKED_AT)
    )
    played = Counter(connection.scalars(query))
    return menu_with([kind for kind, _ in played.most_common() if kind in GAMES])
