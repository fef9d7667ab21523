"""The tests of themes in games that clear a table, and of those about a waste."""

from itertools import takewhile

from app.rules.moves import Pair, Turn
from app.rules.piles import WASTE
from app.rules.stocks import ToWaste
from app.rules.targets import Neighbours
from app.teaching.steps import Step, steps_from
from app.teaching.themes.case import Case
from app.teaching.words import Words, move_words


def drew_too_soon(case: Case) -> Words | None:
    first = case.better[0]
    if isinstance(case.played.move, Turn) and isinstance(case.game.stock, ToWaste) and first.cards:
        template = "Turning the stock passes up a move: {move}."
        return case.say(template, move=move_words(case.game, case.position, first.move))
    return None


def missed_streak(case: Case) -> Words | None:
    played = case.played
    if not isinstance(case.game.targets.get(WASTE), Neighbours) or not played.cards:
        return None
    streak = list(takewhile(lambda step: step.cards, case.better))
    if len(streak) > (most := _longest_streak(case, played)):
        return case.say(
            "{other} starts a streak of {long} cards, and {card} one of only {short}.",
            other=streak[0].card,
            long=len(streak),
            card=played.card,
            short=most,
        )
    return None


def wrong_partner(case: Case) -> Words | None:
    played, block = case.played, case.block
    if not isinstance(played.move, Pair) or not block:
        return None
    spent = [card for card in played.cards if card in block.step.cards]
    if len(spent) != 1:
        return None
    (partner,) = (card for card in block.step.cards if card not in spent)
    (taken,) = (card for card in played.cards if card not in spent)
    template = "{card} is spent on {taken}, and is better kept for {partner}."
    return case.say(template, card=spent[0], taken=taken, partner=partner)


def _longest_streak(case: Case, first: Step) -> int:
    """Of the cards that could be seen."""
    onward = [
        step
        for step in steps_from(case.game, first.after)
        if case.sees_all or case.position.find_face_up(step.card)
    ]
    return 1 + max((_longest_streak(case, step) for step in onward), default=0)
