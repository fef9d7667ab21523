"""What the table is told of a game's rules. It is data: the server alone judges a move."""

from functools import cache

from app.rules.building import IN_SUIT
from app.rules.fits import fits_of
from app.rules.game import Game
from app.rules.moves import Play
from app.rules.stocks import ToWaste


@cache
def traits_of(rules: Game) -> dict[str, object]:
    """Enough to word a move, and to show one before the server has judged it."""
    draw = rules.stock.draw(rules.start("1"))
    return {
        "roles": rules.roles,
        "sources": list(rules.sources),
        "targets": list(rules.targets),
        "equal": rules.interchangeable,
        "pairs": rules.has_pairs,
        "prefers_suit": rules.table.run_order is IN_SUIT,
        "names_foundations": rules.table.names_foundations,
        "fetches": bool(rules.table.rows),
        "shuffles": rules.stock.shuffles > 0,
        "undo": rules.allows_undo,
        "draw": draw.shifts if isinstance(draw, Play) else (),
        "endless": isinstance(rules.stock, ToWaste) and rules.stock.passes is None,
        "fits": fits_of(rules),
    }
