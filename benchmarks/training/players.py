"""The `player` entries of a game's file."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any

import numpy as np

from app.rules.game import Game
from app.rules.games import offered_variants
from app.rules.stocks import ToWaste
from app.solver.player.learned import policy, value
from app.solver.player.learned.layer import NO_LAYER, ONE
from app.solver.player.learned.player import goes_by_value, layer_of, weights_of
from app.solver.player.learned.relations import relations_for
from app.solver.player.poker import PokerPlayer
from app.solver.player.seen import as_seen
from app.solver.trained import packed, trained
from benchmarks.played import game_named
from benchmarks.training.layer import random_layer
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


def players(variants: Sequence[Game], work: Mapping[str, Any]) -> Iterator[Any]:
    """A value or a layer starts from that of the variant before it, and the first from `start`."""
    earlier = trained(game_named(work["start"]), "player") if work["start"] else None
    for family in families(variants):
        game, layer_steps = family[0], work["layers"].get(repr(family[0]))
        if game.table.hands:
            yield {"variants": family, "choice": _best_choice(game)}
            continue
        steps, seed = layer_steps or round(work["steps"] * share_of_work(family)), work["seed"]
        entry: dict[str, Any] = {"variants": family, "steps": steps}
        if goes_by_value(game):
            weights = trained_value(game, weights_of(game, earlier), steps, seed, work["trace"])
            earlier = entry = entry | {"weights": _packed(value.UNIT * weights)}
        elif layer_steps:
            layer = layer_of(earlier) / ONE if "layer" in (earlier or ()) else random_layer(seed)
            weights, layer = trained_policy(game, weights_of(game, earlier), layer, steps, seed)
            found = {"weights": _packed(policy.UNIT * weights), "layer": _packed(ONE * layer)}
            earlier = entry = entry | found
        else:
            weights, _ = trained_policy(game, weights_of(game, None), NO_LAYER, steps, seed)
            entry["weights"] = _packed(policy.UNIT * weights)
        yield entry


def _packed(weights: Any) -> str:
    return packed(np.rint(weights).astype(int).ravel().tolist())


def _best_choice(game: Game) -> int:
    starts = [as_seen(game.start(str(100_001 + deal))) for deal in range(_POKER_DEALS)]

    def wins(choice: int) -> float:
        player = PokerPlayer(game, choice)
        return fmean(player.estimate(start, None, player.samples, False).wins for start in starts)

    return max(_POKER_CHOICES, key=wins)
