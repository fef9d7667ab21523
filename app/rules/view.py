"""What the player may see of a position. Nothing else about one ever leaves the server."""

from functools import cache
from typing import NotRequired, TypedDict

from app.rules.cards import SUIT_SYMBOLS, rank_index
from app.rules.finish import can_finish
from app.rules.game import Game
from app.rules.layout import Mark
from app.rules.moves import Play, Shift, Transfer
from app.rules.position import NO_BASE, Position
from app.rules.stocks import ToWaste
from app.rules.stuck import is_stuck


class Effect(TypedDict):
    """What a legal move does, so that a table can show it at once without knowing any rule."""

    # [source, target, number of cards, whether their order is reversed]
    shifts: tuple[Shift, ...]
    # Set on the move that one tap on its card should make.
    obvious: NotRequired[bool]
    # The result, for a move that rearranges the table rather than shifting cards.
    piles: NotRequired[dict[str, list[str]]]


class View(TypedDict):
    piles: dict[str, list[str]]
    legal: list[str]
    effects: dict[str, Effect]
    marks: dict[str, Mark]
    # Piles to draw in the slot of another pile.
    slots: dict[str, str]
    stuck: bool
    can_finish: bool


def view_of(game: Game, position: Position, playing: bool = True) -> View:
    plays = game.plays(position) if playing else []
    effects = _effects(game, position, plays)
    finishable = bool(plays) and can_finish(game, position)
    return {
        "piles": shown_piles(position),
        "legal": list(effects),
        "effects": effects,
        "marks": marks_of(game, position),
        "slots": game.arrange(position),
        "stuck": playing and not finishable and is_stuck(game, position, plays),
        "can_finish": finishable,
    }


def shown_piles(position: Position) -> dict[str, list[str]]:
    return {name: pile.shown() for name, pile in position.piles.items()}


def _effects(game: Game, position: Position, plays: list[Play]) -> dict[str, Effect]:
    effects: dict[str, Effect] = {}
    best: dict[str, tuple[int, Effect]] = {}
    for play in plays:
        effect: Effect = {"shifts": play.shifts}
        effects[str(play.move)] = effect
        if not play.shifts:
            effect["piles"] = shown_piles(game.carry_out(position, play))
        elif isinstance(play.move, Transfer):
            appeal = _appeal(game, position, play.shifts[0])
            if appeal > best.get(play.move.card, (0,))[0]:
                best[play.move.card] = (appeal, effect)
    for _, effect in best.values():
        effect["obvious"] = True
    return effects


def _appeal(game: Game, position: Position, shift: Shift) -> int:
    """Out of play, then onto a card, a space, a cell; leftmost first. 0 is never obvious."""
    source, target = shift.source[0], shift.target[0]
    if target in "fwx":
        return 5
    if source == "f" or not game.allows_undo:
        return 0
    if position.piles[shift.target].cards:
        return 4
    if source == target and shift.cards == len(position.piles[shift.source].cards):
        return 0
    return {"t": 3, "r": 2, "c": 1}[target]


def marks_of(game: Game, position: Position) -> dict[str, Mark]:
    marks = dict(_foundation_marks(game, position.base))
    if "s" in position.piles and not position.piles["s"].cards:
        stock = game.stock
        if isinstance(stock, ToWaste) and not isinstance(stock.redeal(position), str):
            left = "" if stock.passes is None else f"{stock.passes - position.redeals - 1} left"
            marks["s"] = Mark(left, "redeal")
        else:
            marks["s"] = Mark(state="spent")
    return marks | game.marks(position)


@cache
def _foundation_marks(game: Game, base: int) -> dict[str, Mark]:
    rank = "" if base == NO_BASE else rank_index(base)
    return {name: Mark(rank + SUIT_SYMBOLS[rule.suit]) for name, rule in game.foundations.items()}
