"""Why a card goes to its row."""

from app.messages import Message, _
from app.rules.cards import Cards
from app.rules.games.poker import hand_name
from app.rules.targets import Hand

LEAST_HARM = _("Does least harm here.")
_ALIKE = {2: _("Makes a pair."), 3: _("Makes three of a kind."), 4: _("Makes four of a kind.")}


def reason_for_hand(row: Hand, cards: Cards) -> Message:
    """The new card is the last of these."""
    if row.points(cards):
        return _("Completes a hand: {hand}.", hand=hand_name(cards))
    if len(cards) == row.size:
        return LEAST_HARM
    if len(cards) == 1:
        return _("Starts a new hand.")
    ranks = [card.rank for card in cards]
    if (alike := ranks.count(ranks[-1])) > 1:
        return _ALIKE[alike]
    if len({card.suit for card in cards}) == 1:
        return _("Builds towards a flush.")
    ace_high = [14 if rank == 1 else rank for rank in ranks]
    if len(set(ranks)) == len(ranks) and any(max(r) - min(r) < 5 for r in (ranks, ace_high)):
        return _("Builds towards a straight.")
    return LEAST_HARM
