"""Fit all that the computer knows of one game, and write it to the game's file.

python -m benchmarks.train easthaven

It is seeded and counts work, not seconds. What is not given is taken from the file, so the plain
command makes the same file again.
"""

import json
from pathlib import Path
from typing import Any

import click

from app.rules.games import GAMES, every_variant
from app.solver.engine.weights import weights_for
from app.solver.player import player_for
from app.solver.trained import FOLDER, trained
from benchmarks.played import game_named, keep_option
from benchmarks.training.chances import chances
from benchmarks.training.levels import levels
from benchmarks.training.players import players
from benchmarks.training.solver import DEFAULT_WORK, tunings

# Each rests on those before it.
PARTS = ("solver", "player", "levels", "chances")
DEFAULTS: dict[str, Any] = {
    "seed": 1,
    "steps": 20_000_000,
    "start": None,
    "trace": 0.3,
    "deals": 100,
    "games": 200,
    "tune": {},
    "layers": {},
}
LAYER_STEPS = 240_000_000


def write(path: Path, data: dict[str, Any]) -> None:
    """One entry to a line."""
    parts = [f'"made_from": {json.dumps(data["made_from"])}']
    for part in filter(data.get, PARTS):
        entries = ",\n  ".join(json.dumps(entry, default=repr) for entry in data[part])
        parts.append(f'"{part}": [\n  {entries}]')
    path.write_text("{" + ",\n ".join(parts) + "}\n")


@click.command(help=__doc__)
@click.argument("name", metavar="GAME", type=click.Choice(list(GAMES)))
@click.option("--only", multiple=True, type=click.Choice(PARTS), help="Keep the other parts.")
@click.option("--seed", type=int)
@click.option("--steps", type=click.IntRange(1), help="Of self-play, for each player.")
@click.option("--start", metavar="VARIANT", help="An easier game, to take a value or a layer from.")
@click.option("--trace", type=click.FloatRange(0, 1), help="The lambda of TD, for a value.")
@click.option("--deals", type=click.IntRange(20), help="Winnable ones, for each variant's levels.")
@click.option("--games", type=click.IntRange(4), help="Played by the hints, for each curve.")
@click.option("--tune", metavar="VARIANT", help="Learn the solver's costs for it too.")
@click.option("--layer", metavar="VARIANT", help="Give its policy a hidden layer.")
@keep_option
def main(
    name: str,
    only: tuple[str, ...],
    tune: str | None,
    layer: str | None,
    keep: Path | None,
    **given: Any,
) -> None:
    path = FOLDER / f"{name}.json"
    data = json.loads(path.read_text()) if path.exists() else {}
    work = data["made_from"] = (
        DEFAULTS | data.get("made_from", {}) | {k: v for k, v in given.items() if v is not None}
    )
    if tune:
        work["tune"] = {repr(game_named(tune)): DEFAULT_WORK} | work["tune"]
    if layer:
        work["layers"] = {repr(game_named(layer)): LAYER_STEPS} | work["layers"]
    variants = [game for game in every_variant() if game.id == name]
    entries = {
        "solver": tunings(variants, work["tune"]),
        "player": players(variants, work),
        "levels": levels(variants, work["deals"]),
        "chances": chances(variants, work["games"], keep),
    }
    for part in PARTS:
        if part in only or not only:
            data[part] = list(entries[part])
            write(path, data)
            for remembered in (trained, weights_for, player_for):
                remembered.cache_clear()
            click.echo(f"{name}: wrote its {part}")


if __name__ == "__main__":
    main()
