"""The tests of themes about cards that overlap, and leave in pairs that make 13."""

from app.messages import Message, _
from app.rules.moves import Pair
from app.teaching.rivals import Rivals
from app.teaching.themes.case import Case


def stranded_card(case: Case) -> Message | None:
    pair = case.played.move
    if not isinstance(pair, Pair):
        return None
    kept, left = (Rivals(case.game, s.after, pair.high.rank) for s in (case.better[0], case.played))
    if left.can_clear(left.cards) or not kept.can_clear(kept.cards):
        return None
    if alone := next((card for card in left.over if not left.partners(card)), None):
        return _(
            "Pairing the {high} with the {low} strands the {card}: its partners all lie over or "
            "under it.",
            high=case.name(pair.high),
            low=case.name(pair.low),
            card=case.name(alone),
        )
    return _(
        "Pairing the {high} with the {low} leaves the rest of those ranks blocking each other.",
        high=case.name(pair.high),
        low=case.name(pair.low),
    )


def wrong_partner(case: Case) -> Message | None:
    pair = case.played.move
    if not isinstance(pair, Pair):
        return None
    for step in case.better:
        if len(shared := {*step.cards} & {*pair}) == 1:
            (card,), (taken,), (partner,) = shared, {*pair} - shared, {*step.cards} - shared
            return _(
                "The {card} is spent on the {taken}, and is better kept for the {partner}.",
                card=case.name(card),
                taken=case.name(taken),
                partner=case.name(partner),
            )
    return None


def spent_stock_card(case: Case) -> Message | None:
    pair = case.played.move
    if not isinstance(pair, Pair) or any(step.move == pair for step in case.better):
        return None
    rivals = Rivals(case.game, case.position, pair.high.rank)
    spent, taken = sorted(pair, key=lambda card: card in rivals.over)
    if spent in rivals.over or not rivals.over:
        return None
    if taken not in rivals.over:
        return _(
            "The {high} and the {low} take nothing from the pyramid, where the {card} needs a "
            "partner.",
            high=case.name(pair.high),
            low=case.name(pair.low),
            card=case.name(next(iter(rivals.over))),
        )
    if others := [card for card in rivals.partners(taken) if card in rivals.over]:
        return _(
            "The {card} is spent on the {taken}, which has a partner in the pyramid, the "
            "{partner}.",
            card=case.name(spent),
            taken=case.name(taken),
            partner=case.name(others[0]),
        )
    return None
