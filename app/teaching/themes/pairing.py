"""The tests of themes about cards that overlap, and leave in pairs that make 13."""

from app.rules.moves import Pair
from app.teaching.rivals import Rivals
from app.teaching.themes.case import Case
from app.teaching.words import Words


def stranded_card(case: Case) -> Words | None:
    pair = case.played.move
    if not isinstance(pair, Pair):
        return None
    kept, left = (Rivals(case.game, s.after, pair.high.rank) for s in (case.better[0], case.played))
    if left.can_clear(left.cards) or not kept.can_clear(kept.cards):
        return None
    if alone := next((card for card in left.over if not left.partners(card)), None):
        template = (
            "Pairing {high} with {low} strands {card}: its partners all lie over or under it."
        )
        return case.say(template, high=pair.high, low=pair.low, card=alone)
    template = "Pairing {high} with {low} leaves the rest of those ranks blocking each other."
    return case.say(template, high=pair.high, low=pair.low)


def wrong_partner(case: Case) -> Words | None:
    pair = case.played.move
    if not isinstance(pair, Pair):
        return None
    for step in case.better:
        if len(shared := {*step.cards} & {*pair}) == 1:
            (card,), (taken,), (partner,) = shared, {*pair} - shared, {*step.cards} - shared
            template = "{card} is spent on {taken}, and is better kept for {partner}."
            return case.say(template, card=card, taken=taken, partner=partner)
    return None


def spent_stock_card(case: Case) -> Words | None:
    pair = case.played.move
    if not isinstance(pair, Pair) or any(step.move == pair for step in case.better):
        return None
    rivals = Rivals(case.game, case.position, pair.high.rank)
    spent, taken = sorted(pair, key=lambda card: card in rivals.over)
    if spent in rivals.over or not rivals.over:
        return None
    if taken not in rivals.over:
        template = "{high} and {low} take nothing from the pyramid, where {card} needs a partner."
        return case.say(template, high=pair.high, low=pair.low, card=next(iter(rivals.over)))
    if others := [card for card in rivals.partners(taken) if card in rivals.over]:
        template = "{card} is spent on {taken}, which has a partner in the pyramid, {partner}."
        return case.say(template, card=spent, taken=taken, partner=others[0])
    return None
