"""The tests of themes about the stock and the waste."""

from itertools import takewhile

from app.messages import Message, _, ngettext
from app.rules.moves import Turn
from app.rules.piles import STOCK, WASTE, Role
from app.rules.stocks import Shuffled, ToColumns, ToWaste
from app.rules.targets import Neighbours
from app.teaching.steps import Step, comes_round_again, is_still_there, pile_of, steps_from
from app.teaching.themes.building import leads_to_nothing
from app.teaching.themes.case import Case
from app.teaching.words import move_words


def dealt_too_soon(case: Case) -> Message | None:
    first = case.better[0]
    if case.played.move is Turn.DRAW and isinstance(case.game.stock, ToColumns) and first.cards:
        return _(
            "The deal comes too soon: first play {move}.",
            move=move_words(case.game, case.position, first.move),
        )
    return None


def redealt_too_soon(case: Case) -> Message | None:
    first = case.better[0]
    if case.played.move is Turn.REDEAL and isinstance(case.game.stock, Shuffled) and first.cards:
        move = move_words(case.game, case.position, first.move)
        return _("The redeal comes too soon: first play {move}.", move=move)
    return None


def drew_too_soon(case: Case) -> Message | None:
    """Only where the draw loses something: a move between columns is still there after it."""
    top = case.position.top(WASTE) if isinstance(case.game.stock, ToWaste) else None
    if case.played.cards or not top:
        return None
    for step in takewhile(lambda step: step.cards, case.better):
        if top in step.cards or step.target == WASTE:
            move = move_words(case.game, case.position, case.better[0].move)
            if step is case.better[0]:
                return _("Turning the stock passes up a move: {move}.", move=move)
            return _(
                "Turning the stock passes up the {card}, which plays if you start with {move}.",
                card=case.name(top),
                move=move,
            )
    return None


def shifted_stock(case: Case) -> Message | None:
    played, block, stock = case.played, case.block, case.game.stock
    if not (block and played.source == WASTE and isinstance(stock, ToWaste) and stock.cards > 1):
        return None
    needed, position = block.step.card, block.position
    if pile_of(position, needed) in (STOCK, WASTE) and position.top(WASTE) != needed:
        return _(
            "Taking the {card} changes which cards the draws bring up, and the {needed} is missed.",
            card=case.name(played.card),
            needed=case.name(needed),
        )
    return None


def no_hurry(case: Case) -> Message | None:
    played, first, stock = case.played, case.better[0], case.game.stock
    if not played.goes_to(Role.TABLEAU) or any(s.cards == played.cards for s in case.better):
        return None
    is_free = isinstance(stock, ToWaste) and stock.passes is None and not case.sees_all
    looks = is_free and first.move is Turn.DRAW and first.shows_a_card
    if looks and is_still_there(case.game, first, played):
        return _(
            "The {card} can wait until more of the stock is seen: a draw leaves that move open.",
            card=case.name(played.card),
        )
    if comes_round_again(case.game, first, played) and leads_to_nothing(case):
        return _(
            "The {card} can wait: it turns up no card yet, and it comes round again.",
            card=case.name(played.card),
        )
    return None


def missed_streak(case: Case) -> Message | None:
    played, first, game = case.played, case.better[0], case.game
    # Without a stock, a streak is the whole game.
    if not isinstance(game.targets.get(WASTE), Neighbours) or not isinstance(game.stock, ToWaste):
        return None
    if not (played.cards and first.cards):
        return None
    more, fewer = _longest_streak(case, first), _longest_streak(case, played)
    if more <= fewer:
        return None
    other, card = case.name(first.card), case.name(played.card)
    if fewer == 1:
        return ngettext(
            "The {other} starts a streak of {count} card, while nothing in sight follows the "
            "{card}.",
            "The {other} starts a streak of {count} cards, while nothing in sight follows the "
            "{card}.",
            more,
            other=other,
            card=card,
        )
    return ngettext(
        "The {other} starts a streak of {count} card, and the {card} one of only {fewer}.",
        "The {other} starts a streak of {count} cards, and the {card} one of only {fewer}.",
        more,
        other=other,
        card=card,
        fewer=fewer,
    )


def _longest_streak(case: Case, first: Step) -> int:
    """Of the cards that are known."""
    game, length, reached = case.game, 0, [first.after]
    while reached:
        length += 1
        onward = (s for at in reached for s in steps_from(game, at) if case.knows(s.card))
        alike = {(s.card, *map(s.after.size, game.table.tableau.names)): s.after for s in onward}
        reached = list(alike.values())
    return length
