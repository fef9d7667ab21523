"""Why a card goes to its row."""

from app.rules.cards import Cards
from app.rules.games.poker import hand_name
from app.teaching.words import Words, say

_LEAST_HARM = "Does least harm here."
_ALIKE = {2: "Makes a pair.", 3: "Makes three of a kind.", 4: "Makes four of a kind."}


def reason_for_hand(cards: Cards) -> Words:
    """The new card is the last of these."""
    if len(cards) == 5:
        name = hand_name(cards)
        return say(
            _LEAST_HARM if name == "Nothing" else "Completes a hand: {hand}.", hand=name.lower()
        )
    if len(cards) == 1:
        return say("Starts a new hand.")
    ranks = [card.rank for card in cards]
    if (alike := ranks.count(ranks[-1])) > 1:
        return say(_ALIKE[alike])
    if len({card.suit for card in cards}) == 1:
        return say("Builds towards a flush.")
    ace_high = [14 if rank == 1 else rank for rank in ranks]
    if len(set(ranks)) == len(ranks) and any(max(r) - min(r) < 5 for r in (ranks, ace_high)):
        return say("Builds towards a straight.")
    return say(_LEAST_HARM)
