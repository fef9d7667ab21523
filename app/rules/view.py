"""What the player may see of a position. Nothing else about one ever leaves the server."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from operator import itemgetter
from typing import NotRequired, TypedDict

from app.messages import ngettext
from app.rules.cards import SUIT_SYMBOLS, Card, rank_below, rank_index
from app.rules.consequences import foreseen_shifts
from app.rules.finish import can_finish
from app.rules.game import Game
from app.rules.layout import Mark
from app.rules.moves import Play, Shift, Transfer
from app.rules.piles import STOCK, Role
from app.rules.position import NO_BASE, Position
from app.rules.rows import in_order
from app.rules.stocks import ToColumns, ToWaste
from app.rules.stuck import is_stuck
from app.rules.targets import BELOW_BASE, Column

_OUT_OF_PLAY = (Role.FOUNDATION, Role.WASTE, Role.DISCARD)
_APPEAL_OF_A_SPACE = {Role.TABLEAU: 3, Role.RESERVE: 2, Role.CELL: 1}


class Effect(TypedDict):
    """What a legal move does, so that a table can show it at once without knowing any rule."""

    # [source, target, number of cards, whether their order is reversed]
    shifts: tuple[Shift, ...]
    # Set on the move that one tap on its card should make.
    obvious: NotRequired[bool]
    # The result, for a move that rearranges the table in a known way rather than shifting cards.
    piles: NotRequired[dict[str, list[str]]]


class View(TypedDict):
    piles: dict[str, list[str]]
    legal: list[str]
    effects: dict[str, Effect]
    marks: dict[str, Mark]
    # Piles to draw in the slot of another pile.
    slots: dict[str, str]
    # How many cards of a pile, from the bottom, cannot move with its top card. Only in games where
    # cards that may be built together do not always move together.
    dimmed: dict[str, int]
    stuck: bool
    can_finish: bool
    owed: int
    passes_left: int | None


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
        "dimmed": _dimmed(game, position),
        "stuck": playing and not finishable and is_stuck(game, position, plays),
        "can_finish": finishable,
        "owed": game.points_owed(position),
        "passes_left": game.stock.passes_left(position),
    }


def shown_piles(position: Position) -> dict[str, list[str]]:
    return {name: pile.shown() for name, pile in position.piles.items()}


def _effects(game: Game, position: Position, plays: list[Play]) -> dict[str, Effect]:
    effects: dict[str, Effect] = {}
    appeals: defaultdict[str, list[tuple[int, Effect]]] = defaultdict(list)
    for play in plays:
        effect: Effect = {"shifts": foreseen_shifts(game.table, position, play)}
        effects[str(play.move)] = effect
        # What a shuffle will deal is hidden until it has.
        if not play.shifts and not position.shuffles:
            effect["piles"] = shown_piles(game.carry_out(position, play))
        elif isinstance(play.move, Transfer):
            appeal = _appeal(game, position, play.shifts[0])
            if appeal:
                appeals[play.move.card].append((appeal, effect))
    for choices in appeals.values():
        # Which of two foundations gets a card is for the player to say.
        if len(choices) == 1 or not game.table.names_foundations:
            max(choices, key=itemgetter(0))[1]["obvious"] = True
    return effects


def _appeal(game: Game, position: Position, shift: Shift) -> int:
    """Out of play, then into a run, onto a card, a space, a cell; leftmost first.

    0 is never obvious.
    """
    source, target = game.roles[shift.source], game.roles[shift.target]
    if target in _OUT_OF_PLAY:
        return 6
    if source is Role.FOUNDATION or not game.allows_undo or game.table.names_foundations:
        return 0
    lifted_from = position.piles[shift.source].cards
    if top := position.top(shift.target):
        runs = game.table.run_order
        return (
            5 if runs and lifted_from[-shift.cards].face in runs.guests(top, position.base) else 4
        )
    # A whole pile gains nothing by moving to a space, unless it has a neighbour to get away from.
    is_whole = source is target and shift.cards == len(lifted_from)
    if is_whole and game.targets[shift.source].judged_by(shift.source) == (shift.source,):
        return 0
    return _APPEAL_OF_A_SPACE[target]


def _dimmed(game: Game, position: Position) -> dict[str, int]:
    dimmed = {}
    for name in game.table.tableau.names if game.table.run_order else ():
        cards, down = position.piles[name]
        held = len(cards) - game.sources[name].reach(position, name)
        if held > down.bit_length():
            dimmed[name] = held
    return dimmed


def marks_of(game: Game, position: Position) -> dict[str, Mark]:
    marks = dict(_base_marks(game, position.base))
    marks.update(_row_marks(game, position))
    for name, rule in game.foundations.items():
        if rule.suit is None and (wanted := rule.wants(position, name)):
            marks[name] = _needs(wanted)
    if STOCK in position.piles and (mark := _stock_mark(game, position)):
        marks[STOCK] = mark
    for name in game.table.names(Role.RESERVE):
        if (size := position.size(name)) > 1:
            marks[name] = Mark(str(size), "count")
    return marks | game.marks(position)


def _row_marks(game: Game, position: Position) -> Iterator[tuple[str, Mark]]:
    for row in game.table.rows:
        yield from ((name, Mark(state="ordered")) for name in row[: in_order(position, row)])
        for name in (name for name in row if not position.size(name)):
            wanted = game.targets[name].wants(position, name)
            yield name, _needs(wanted) if wanted else Mark(state="dead")


def _needs(wanted: Collection[Card]) -> Mark:
    """Of one card, or of one rank in any suit."""
    card, *others = wanted
    return Mark(rank_index(card.rank) + ("" if others else SUIT_SYMBOLS[card.suit]), "needs")


def _stock_mark(game: Game, position: Position) -> Mark | None:
    stock = game.stock
    if position.piles[STOCK].cards:
        if isinstance(stock, ToColumns):
            return Mark(str(stock.deals_left(position)), "deals")
        return None
    if isinstance(stock, ToWaste) and not isinstance(stock.redeal(position), str):
        left = stock.passes_left(position)
        # Translators: how many more passes through the stock there are. It is written on a card.
        text = "" if left is None else ngettext("{count} left", "{count} left", left)
        return Mark(text, "redeal")
    return Mark(state="spent")


@cache
def _base_marks(game: Game, base: int) -> dict[str, Mark]:
    """What starts a foundation; and a column, where the deal decides that."""
    rank = "" if base == NO_BASE else rank_index(base)
    rules = game.foundations.items()
    marks = {name: Mark(rank + SUIT_SYMBOLS[rule.suit]) for name, rule in rules if rule.suit}
    column = game.table.tableau.takes
    if isinstance(column, Column) and column.when_empty == BELOW_BASE and base != NO_BASE:
        marks |= dict.fromkeys(game.table.tableau.names, Mark(rank_index(rank_below(base))))
    return marks
