"""The list of games, and the way to get one."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product

from app.messages import _
from app.rules.errors import UnknownGame, quoted
from app.rules.game import Game
from app.rules.games.aces_up import AcesUp
from app.rules.games.bakers_dozen import BakersDozen
from app.rules.games.bakers_game import BakersGame
from app.rules.games.beleaguered_castle import BeleagueredCastle
from app.rules.games.black_hole import BlackHole
from app.rules.games.calculation import Calculation
from app.rules.games.canfield import Canfield
from app.rules.games.cruel import Cruel
from app.rules.games.double_klondike import DoubleKlondike
from app.rules.games.dozen import Dozen
from app.rules.games.easthaven import Easthaven
from app.rules.games.eight_off import EightOff
from app.rules.games.fan import Fan
from app.rules.games.florentine import Florentine
from app.rules.games.forty_and_eight import FortyAndEight
from app.rules.games.forty_thieves import FortyThieves
from app.rules.games.freecell import FreeCell
from app.rules.games.gaps import Gaps
from app.rules.games.golf import Golf
from app.rules.games.gypsy import Gypsy
from app.rules.games.josephine import Josephine
from app.rules.games.king_albert import KingAlbert
from app.rules.games.klondike import Klondike
from app.rules.games.la_belle_lucie import LaBelleLucie
from app.rules.games.mrs_mop import MrsMop
from app.rules.games.penguin import Penguin
from app.rules.games.poker import Poker
from app.rules.games.pyramid import Pyramid
from app.rules.games.russian import Russian
from app.rules.games.scorpion import Scorpion
from app.rules.games.seahaven import Seahaven
from app.rules.games.simple_simon import SimpleSimon
from app.rules.games.spider import Spider
from app.rules.games.spiderette import Spiderette
from app.rules.games.stonewall import Stonewall
from app.rules.games.streets_and_alleys import StreetsAndAlleys
from app.rules.games.tripeaks import TriPeaks
from app.rules.games.wasp import Wasp
from app.rules.games.westcliff import Westcliff
from app.rules.games.yukon import Yukon
from app.rules.options import complete, parse_options

_ALL: tuple[type[Game], ...] = (
    Klondike,
    FreeCell,
    Golf,
    Cruel,
    Pyramid,
    Stonewall,
    Dozen,
    AcesUp,
    Florentine,
    Poker,
    Canfield,
    Scorpion,
    TriPeaks,
    Spider,
    Spiderette,
    SimpleSimon,
    Yukon,
    Russian,
    FortyThieves,
    Easthaven,
    BakersGame,
    EightOff,
    Seahaven,
    BeleagueredCastle,
    BlackHole,
    DoubleKlondike,
    Westcliff,
    Gypsy,
    KingAlbert,
    FortyAndEight,
    Josephine,
    BakersDozen,
    StreetsAndAlleys,
    Penguin,
    Fan,
    LaBelleLucie,
    MrsMop,
    Wasp,
    Calculation,
    Gaps,
)
GAMES = {kind.id: kind for kind in _ALL}


def _bare(name: str) -> str:
    return re.sub(r"[\s'’_‐-—-]", "", name.lower())


_BY_ANY_NAME = {_bare(name): kind for kind in _ALL for name in (kind.id, kind.name)}


def game_for(name: str, options: Mapping[str, str] | None = None) -> Game:
    """
    >>> game_for("Klondike", {"draw": "3"})
    klondike draw=3 passes=unlimited scoring=standard
    """
    kind = _BY_ANY_NAME.get(_bare(name))
    if kind is None:
        raise UnknownGame(
            _(
                "There is no game {text}. Choose from {choices}.",
                text=quoted(name),
                choices=", ".join(GAMES),
            )
        )
    return _instance(kind.id, tuple(complete(kind.name, kind.known_options, options or {}).items()))


@cache
def stored_game(game_id: str, options: str) -> Game:
    """For an id and a text that `format_options` gave. Never a caller's text: each one is kept."""
    return game_for(game_id, parse_options(options.split()))


@cache
def _instance(game_id: str, options: tuple[tuple[str, str], ...]) -> Game:
    return _BY_ANY_NAME[_bare(game_id)](dict(options))


def offered_variants() -> list[Game]:
    """Each game with its default options; then the presets."""
    presets = [game_for(kind.id, preset.options) for kind in _ALL for preset in kind.presets]
    return list(dict.fromkeys([*map(game_for, GAMES), *presets]))


def every_variant() -> Iterator[Game]:
    for kind in _ALL:
        names = [option.name for option in kind.known_options]
        for values in product(*(option.values for option in kind.known_options)):
            yield game_for(kind.id, dict(zip(names, values, strict=True)))
