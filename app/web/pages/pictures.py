"""Pictures of a table, drawn from a game's layouts: a new game needs no artwork."""

from cmath import rect
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from markupsafe import Markup

from app.messages import Translator, pgettext
from app.players.preferences import Preferences
from app.rules.game import Game
from app.rules.games import game_for
from app.rules.layout import Layout, Slot
from app.rules.moves import Pair
from app.rules.piles import Role
from app.rules.position import Position
from app.rules.serialization import unpack
from app.rules.view import shown_piles
from app.web.jinja import environment
from app.web.pages.samples import SampleMove, sample_moves, sample_position
from app.web.sprites import sprite_url

_WIDTH, _HEIGHT = 100, 140
# One step of a layout's grid: a card and its margin.
_ACROSS, _DOWN = 110, 152
_FACE_DOWN = "##"
_FRAME_RATIO = 1.4
_BEST_ARROW = 2.5 * _ACROSS
_PARTS = {
    Role.STOCK: pgettext("part of the table", "Stock"),
    Role.WASTE: pgettext("part of the table", "Waste"),
    Role.FOUNDATION: pgettext("part of the table", "Foundations"),
    Role.CELL: pgettext("part of the table", "Free cells"),
    Role.RESERVE: pgettext("part of the table", "Reserve"),
    Role.TABLEAU: pgettext("part of the table", "Tableau"),
    Role.DISCARD: pgettext("part of the table", "Discards"),
}


class Spot(NamedTuple):
    pile: str
    x: int
    y: int
    # None for the outline of an empty pile.
    card: str | None

    @property
    def point(self) -> complex:
        """Below the index, so that an arrow leaves that readable."""
        return complex(self.x + _WIDTH / 2, self.y + 0.6 * _HEIGHT)


class Arrow(NamedTuple):
    start: Spot
    end: Spot

    @property
    def path(self) -> str:
        """SVG path data: a curve that sags away from the cards' indices, and its head."""
        start, end = self.start.point, self.end.point
        sag = 0.25j * (end - start)
        bend = (start + end) / 2 + (sag if sag.imag + sag.real >= 0 else -sag)
        back = (bend - end) / abs(bend - end)
        barbs = (end + back * rect(30, angle) for angle in (0.5, -0.5))
        points = (f"{p.real:.0f} {p.imag:.0f}" for p in (start, bend, end, *barbs))
        return "M{0}Q{1} {2}M{3}L{2} {4}".format(*points)


class Diagram(NamedTuple):
    picture: Markup
    move: SampleMove
    # What the picture's numbers stand for.
    parts: list[str]


def sample_picture(game_id: str, preferences: Preferences, spoken: Translator) -> Markup:
    return _sample_picture(game_id, sprite_url(preferences, spoken), preferences.back)


def stored_picture(
    rules: Game, position: str, preferences: Preferences, spoken: Translator
) -> Markup:
    """What the player sees of a stored position."""
    return _stored_picture(rules, position, sprite_url(preferences, spoken), preferences.back)


def diagram(game_id: str, preferences: Preferences, spoken: Translator) -> Diagram:
    """A table with its parts numbered, and an arrow for a move that the rules allow there."""
    rules = game_for(game_id)
    move, spots, arrow = _typical_move(rules)
    labels: dict[str, Spot] = {}
    for spot in spots:
        labels.setdefault(_PARTS[rules.roles[spot.pile]], spot)
    picture = _draw(spots, sprite_url(preferences, spoken), preferences.back, labels, arrow)
    return Diagram(picture, move, list(labels))


@cache
def _sample_picture(game_id: str, sprite: str, back: str) -> Markup:
    rules = game_for(game_id)
    return _draw(_table(rules, sample_position(rules)), sprite, back, {})


@lru_cache(maxsize=512)
def _stored_picture(rules: Game, position: str, sprite: str, back: str) -> Markup:
    return _draw(_table(rules, unpack(rules, position)), sprite, back, {})


@cache
def _typical_move(rules: Game) -> tuple[SampleMove, list[Spot], Arrow]:
    """Building on the tableau where the game has that, and neither too near nor too far."""

    def merit(move: SampleMove) -> tuple[bool, ...]:
        ends = (rules.roles[pile] is Role.TABLEAU for pile in (move.target, move.source))
        is_one_card = move.play.shifts[0].cards == 1
        return isinstance(move.play.move, Pair), move.other is not None, *ends, is_one_card

    def drawn(move: SampleMove) -> tuple[SampleMove, list[Spot], Arrow]:
        spots = _table(rules, move.position)
        start = next(spot for spot in spots if spot.card == move.card)
        end = next(s for s in spots if s.card == move.other and (s.card or s.pile == move.target))
        return move, spots, Arrow(start, end)

    moves = list(sample_moves(rules))
    best = max(map(merit, moves))
    choices = (drawn(move) for move in moves if merit(move) == best)
    return min(choices, key=lambda c: abs(abs(c[2].end.point - c[2].start.point) - _BEST_ARROW))


def _table(rules: Game, position: Position) -> list[Spot]:
    piles = shown_piles(position)
    piles |= {slot: piles[pile] for pile, slot in rules.arrange(position).items()}
    choices = (_spots(layout, piles) for layout in rules.layouts())
    return min(choices, key=lambda spots: max(_box(spots)[2], _FRAME_RATIO * _box(spots)[3]))


def _draw(
    spots: list[Spot], sprite: str, back: str, labels: dict[str, Spot], arrow: Arrow | None = None
) -> Markup:
    template = environment().get_template("parts/picture.html")
    return Markup(
        template.render(
            spots=spots, box=_box(spots), sprite=sprite, back=back, labels=labels, arrow=arrow
        )
    )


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
    shown = cards[-slot.fanned :] if slot.fan in ("down", "right", "arc") else cards[-1:]
    is_down = slot.fan == "down"
    steps = [18 if card == _FACE_DOWN else 38 if is_down else 68 for card in shown[:-1]]
    room = (slot.room - 1) * (_DOWN if is_down else _ACROSS)
    squeeze = min(1, room / (sum(steps) or 1))
    for card, distance in zip(shown, accumulate(steps, initial=0), strict=True):
        offset = round(distance * squeeze)
        yield Spot(slot.pile, x + offset * (not is_down), y + offset * is_down, card)
