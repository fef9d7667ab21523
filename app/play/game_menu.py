"""The one order in which a player is offered the games."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select

from app.db.tables import games
from app.messages import _
from app.play.listing import TOUCHED
from app.rules.game import Family, Game
from app.rules.games import GAMES

_LOOKED_AT = 100
_LEADING = 5


class GameMenu(NamedTuple):
    """Every game, once."""

    # The player's own, the most played first.
    own: list[type[Game]]
    # The best known, to make up five.
    popular: list[type[Game]]
    # The rest.
    families: dict[Family, list[type[Game]]]

    @property
    def groups(self) -> dict[str, list[type[Game]]]:
        """By their headings. None is empty."""
        groups = {_("Your games"): self.own, _("Popular games"): self.popular}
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
    own = [GAMES[kind] for kind in played[:_LEADING]]
    others = sorted(
        (kind for kind in GAMES.values() if kind not in own),
        key=lambda kind: (kind.featured or len(GAMES), kind.name),
    )
    popular, rest = others[: _LEADING - len(own)], others[_LEADING - len(own) :]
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
