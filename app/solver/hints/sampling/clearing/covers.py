"""Which cards of the tableau are free."""

from app.solver.hints.sampling.clearing.table import Deal, bit
from app.solver.jit import inner, lowest_bit


@inner
def uncovered(deal: Deal, cards: int, loose: int) -> int:
    """Those of the cards that no loose card lies over."""
    free = 0
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        if not deal.covers[card] & loose:
            free |= bit(card)
    return free


@inner
def freed_by(deal: Deal, card: int, loose: int) -> int:
    """The cards that come free as this one leaves the others."""
    return uncovered(deal, deal.beneath[card] & loose, loose)
