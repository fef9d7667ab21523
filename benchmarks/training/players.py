"""The `player` entries of a game's file."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

import numpy as np

from app.rules.game import Game
from app.rules.games import offered_variants
from app.rules.stocks import ToWaste
from app.solver.player.learned import policy, value
from app.solver.player.learned.player import goes_by_value, weights_of
from app.solver.player.learned.relations import relations_for
from app.solver.player.poker import PokerPlayer
from app.solver.player.seen import as_seen
from app.solver.trained import packed, trained
from benchmarks.played import game_named
from benchmarks.training.policy import trained_policy
from benchmarks.training.value import trained_value

# Variants that no preset offers get this share of the work.
RARE_SHARE = 0.25
_POKER_DEALS, _POKER_CHOICES = 50, range(1, 10)


def families(variants: Sequence[Game]) -> list[list[Game]]:
    """Variants share a player if they have the same cards, goal and stock, and build alike."""

    def likeness(game: Game) -> object:
        if game.table.hands:
            return game
        stock = game.stock if isinstance(game.stock, ToWaste) else None
        return game.table.pack, game.table.goal, stock, relations_for(game)["hosts"].tobytes()

    found: dict[object, list[Game]] = {}
    for game in variants:
        found.setdefault(likeness(game), []).append(game)
    return list(found.values())


def share_of_work(family: Sequence[Game]) -> float:
    return 1 if set(family) & set(offered_variants()) else RARE_SHARE


def players(
    variants: Sequence[Game], steps: int, seed: int, start: str | None, trace: float
) -> Iterator[Any]:
    """A value starts from that of the variant before it, and the first from `start`."""
    entry = trained(game_named(start), "player") if start else None
    for family in families(variants):
        game, work = family[0], round(steps * share_of_work(family))
        if game.table.hands:
            yield {"variants": family, "choice": _best_choice(game)}
            continue
        if goes_by_value(game):
            weights = value.UNIT * trained_value(game, weights_of(game, entry), work, seed, trace)
        else:
            weights = policy.UNIT * trained_policy(game, work, seed)
        numbers = np.rint(weights).astype(int).tolist()
        yield (entry := {"variants": family, "steps": work, "weights": packed(numbers)})


def _best_choice(game: Game) -> int:
    starts = [as_seen(game.start(str(100_001 + deal))) for deal in range(_POKER_DEALS)]

    def wins(choice: int) -> float:
        player = PokerPlayer(game, choice)
        return fmean(player.estimate(start, None, player.samples, False).wins for start in starts)

    return max(_POKER_CHOICES, key=wins)
