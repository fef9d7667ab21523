"""Why a card of the stock goes to its column, where it waits for a foundation."""

from itertools import pairwise

from app.messages import Message, _
from app.rules.cards import KING
from app.rules.game import Game
from app.teaching.counting import ranks_to_come, wait_of
from app.teaching.hints.poker import LEAST_HARM
from app.teaching.steps import Step
from app.teaching.words import marked


def reason_for_column(game: Game, step: Step) -> Message:
    position, card, host = step.before, step.card, step.host
    if card.rank == KING and all(one.rank == KING for one in position.piles[step.target].cards):
        return _("Kings go up last, so they get a column of their own.")
    if not host:
        return _("Covers no other card.")
    if any((card.rank, host.rank) in pairwise(ranks) for ranks in ranks_to_come(game, position)):
        return _("The {card} can follow it onto a foundation.", card=marked(host))
    if wait_of(game, position, card) < wait_of(game, position, host):
        return _("A foundation needs it sooner than the {card}.", card=marked(host))
    return LEAST_HARM
