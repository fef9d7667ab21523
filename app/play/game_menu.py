"""The one order in which a player is offered the games."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, Self

from sqlalchemy import Connection, select

from app.db.tables import games
from app.messages import ENGLISH, Translator, _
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

    def families_without(self, left_out: type[Game]) -> dict[Family, list[type[Game]]]:
        """None is empty."""
        return {
            family: others
            for family, kinds in self.families.items()
            if (others := [kind for kind in kinds if kind is not left_out])
        }

    def sorted_in(self, spoken: Translator) -> Self:
        place = _places(spoken).__getitem__
        families = {family: sorted(kinds, key=place) for family, kinds in self.families.items()}
        return self._replace(families=families)


@cache
def _places(spoken: Translator) -> dict[type[Game], int]:
    """The best known first, then by their names in this language, whatever the accents."""

    def key(kind: type[Game]) -> tuple[int, str]:
        letters = unicodedata.normalize("NFD", spoken.text(kind.name).casefold())
        bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
        return kind.featured or len(GAMES), bare

    return {kind: place for place, kind in enumerate(sorted(GAMES.values(), key=key))}


def menu_with(played: Sequence[str] = ()) -> GameMenu:
    """
    >>> [kind.id for kind in menu_with(["golf", "spider"]).games[:4]]
    ['golf', 'spider', 'klondike', 'freecell']
    """
    own = [GAMES[kind] for kind in played[:_LEADING]]
    others = [kind for kind in _places(ENGLISH) if kind not in own]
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
