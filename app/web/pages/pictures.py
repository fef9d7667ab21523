"""Pictures of a table, drawn from a game's layouts: a new game needs no artwork."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from markupsafe import Markup

from app.players.preferences import Preferences
from app.rules.game import Game
from app.rules.games import game_for
from app.rules.layout import Layout, Slot
from app.rules.moves import Turn
from app.rules.piles import Role
from app.rules.position import Position
from app.rules.serialization import unpack
from app.rules.view import shown_piles
from app.web.jinja import environment

_WIDTH, _HEIGHT = 100, 140
# One step of a layout's grid: a card and its margin.
_ACROSS, _DOWN = 110, 152
_FACE_DOWN = "##"
_SAMPLE_SEED = "2024"
# A game that starts with a nearly bare table is shown once this many cards have left the stock.
_SAMPLE_CARDS = 16
_FRAME_RATIO = 1.4
_PARTS = {
    Role.STOCK: "Stock",
    Role.WASTE: "Waste",
    Role.FOUNDATION: "Foundations",
    Role.CELL: "Free cells",
    Role.RESERVE: "Reserve",
    Role.TABLEAU: "Tableau",
    Role.DISCARD: "Discards",
}


class Spot(NamedTuple):
    pile: str
    x: int
    y: int
    # None for the outline of an empty pile.
    card: str | None


def sample_picture(game_id: str, preferences: Preferences, labelled: bool = False) -> Markup:
    return _sample_picture(game_id, preferences.back, labelled)


def stored_picture(rules: Game, position: str, preferences: Preferences) -> Markup:
    """What the player sees of a stored position."""
    return _stored_picture(rules, position, preferences.back)


@cache
def _sample_picture(game_id: str, back: str, labelled: bool) -> Markup:
    rules = game_for(game_id)
    return _draw(rules, _sample(rules), back, labelled)


@lru_cache(maxsize=512)
def _stored_picture(rules: Game, position: str, back: str) -> Markup:
    return _draw(rules, unpack(rules, position), back, labelled=False)


def _sample(rules: Game) -> Position:
    position = rules.start(_SAMPLE_SEED)
    in_play = [name for name, role in rules.roles.items() if role is not Role.STOCK]
    for turn in range(_SAMPLE_CARDS):
        dealt = position.size(*in_play)
        moves = [play.move for play in rules.plays(position)]
        if dealt >= _SAMPLE_CARDS or not moves:
            break
        move = Turn.DRAW if Turn.DRAW in moves else moves[turn % len(moves)]
        position = rules.play(position, move)
    return position


def _draw(rules: Game, position: Position, back: str, labelled: bool) -> Markup:
    piles = shown_piles(position)
    piles |= {slot: piles[pile] for pile, slot in rules.arrange(position).items()}
    choices = (_spots(layout, piles) for layout in rules.layouts())
    spots = min(choices, key=lambda spots: max(_box(spots)[2], _FRAME_RATIO * _box(spots)[3]))
    labels: dict[str, Spot] = {}
    for spot in spots if labelled else ():
        labels.setdefault(_PARTS[rules.roles[spot.pile]], spot)
    template = environment().get_template("parts/picture.html")
    return Markup(template.render(spots=spots, box=_box(spots), back=back, labels=labels))


def _box(spots: Sequence[Spot]) -> tuple[int, int, int, int]:
    xs, ys = [spot.x for spot in spots] or [0], [spot.y for spot in spots] or [0]
    return min(xs), min(ys), max(xs) - min(xs) + _WIDTH, max(ys) - min(ys) + _HEIGHT


def _spots(layout: Layout, piles: Mapping[str, list[str]]) -> list[Spot]:
    return [spot for slot in layout for spot in _pile(slot, piles[slot.pile])]


def _pile(slot: Slot, cards: list[str]) -> Iterator[Spot]:
    x, y = round(slot.x * _ACROSS), round(slot.y * _DOWN)
    if not cards:
        if slot.outline:
            yield Spot(slot.pile, x, y, None)
        return
    shown = cards[-slot.fanned :] if slot.fan in ("down", "right") else cards[-1:]
    is_down = slot.fan == "down"
    steps = [18 if card == _FACE_DOWN else 38 if is_down else 68 for card in shown[:-1]]
    room = (slot.room - 1) * (_DOWN if is_down else _ACROSS)
    squeeze = min(1, room / (sum(steps) or 1))
    for card, distance in zip(shown, accumulate(steps, initial=0), strict=True):
        offset = round(distance * squeeze)
        yield Spot(slot.pile, x + offset * (not is_down), y + offset * is_down, card)
