"""The weights of the engine's costs: those of the game's file, or a default."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from app.rules.game import Game
from app.rules.piles import STOCK
from app.solver.engine.costs import FEATURES, MOST_PASSES, PLACES, ROWS, SPACES, UNIT
from app.solver.engine.rows import DEFAULT_ROW_WEIGHTS
from app.solver.engine.tables import tables_for
from app.solver.jit import Words
from app.solver.trained import trained

# The second counts by the share of the pack that is in the stock, and the third once that is empty.
# The rest count only while there are redeals left, and are for games that have few.
PHASES = ("always", "by_stock", "at_end", "with_redeal", "with_redeals", "by_stock_with_redeal")
# By phase, place and feature.
Weights = NDArray[np.float64]


def default_weights(game: Game) -> Weights:
    """A card costs 1, and 1 more for each thing that is wrong with where it lies."""
    weights = np.zeros((len(PHASES), len(PLACES), len(FEATURES)))
    for place, row in zip(PLACES[:SPACES], weights[0], strict=False):
        is_built = place in ("suited", "built")
        is_settled = place == "suited" or (is_built and not game.table.run_order)
        row[FEATURES.index("card")] = 1 + (not is_settled) + (not is_built and not game.foundations)
        row[FEATURES.index("over_lower")] = bool(game.foundations)
        row[FEATURES.index("on_face_down")] = 1
    weights[0, ROWS, : len(DEFAULT_ROW_WEIGHTS)] = DEFAULT_ROW_WEIGHTS
    return weights


@cache
def weights_for(game: Game) -> Weights:
    weights, tuned = default_weights(game), trained(game, "solver")
    for name, row in tuned["weights"].items() if tuned else ():
        phase, place = name.split()
        weights[PHASES.index(phase), PLACES.index(place)] = row
    return weights


def varied_weights(game: Game, seed: int) -> Weights:
    """For a second try. Smaller too, so that a beam's dislike of near copies counts more."""
    weights = weights_for(game)
    return 0.4 * weights * np.random.default_rng(seed).lognormal(0, 0.2, weights.shape[1:])


def phase_shares(game: Game) -> NDArray[np.float64]:
    """How much each phase counts, by the size of the stock and then the redeals left."""
    has_stock, passes = STOCK in game.roles, np.clip(tables_for(game)["passes"], 1, MOST_PASSES)
    sizes, redeals = np.divmod(np.arange((game.table.size * has_stock + 1) * passes), passes)
    share, is_out = sizes / game.table.size, (sizes == 0) & has_stock
    return np.column_stack(
        [sizes >= 0, share, is_out, redeals > 0, redeals > 1, share * (redeals > 0)]
    )


def whole_weights(game: Game, weights: Weights) -> Words:
    """As the search reads them: by `Outlook.phase`, place and feature."""
    return np.rint(UNIT * np.tensordot(phase_shares(game), weights, 1)).astype(np.int64).ravel()
