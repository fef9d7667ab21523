"""Refusals that several rules give, in the same words."""

from app.messages import Message, _, pgettext
from app.rules.building import ALTERNATE, IN_SUIT, Order
from app.rules.cards import Card, card_of, rank_above, rank_name

GAME_OVER = _("The game is over.")
# The same words wherever the card is, so that a refusal tells nothing about hidden cards.
NOT_IN_SIGHT = _("That card is not face up on the table.")
PLACE_TAKEN = _("That place is taken.")


def nothing_goes_on(rank: int) -> Message:
    return _("Nothing goes on {rank:a}.", rank=rank_name(rank))


def goes_on_no_card(card: Card) -> Message:
    return _("The {card} cannot go on another card here.", card=card)


def needed_under(card: Card, order: Order) -> Message:
    """What the card can be built on."""
    above = rank_above(card.rank)
    if order is IN_SUIT:
        # Translators: These are the {need} of "The {card} needs {need}" and "it needs {need}".
        return pgettext("a card needs", "the {card}", card=card_of(above, card.suit))
    if order is not ALTERNATE:
        return pgettext("a card needs", "{rank:a}", rank=rank_name(above))
    if card.red:
        return pgettext("a card needs", "a black {rank}", rank=rank_name(above))
    return pgettext("a card needs", "a red {rank}", rank=rank_name(above))
