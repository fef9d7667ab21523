"""What a move, an undo and resuming cost at move 2,000 of a game, beside move 20."""

import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

import uvloop

from benchmarks.wire import Wire
from tests.support.server import serving

LENGTHS = (20, 2000)
SAMPLES = 300


async def game_at(wire: Wire, length: int) -> Any:
    """A card goes from cell to cell, so that both games stand at the same position."""
    game = await wire.call("POST", "/api/games", {"game": "freecell", "seed": "1"})
    for number in range(length):
        game = await wire.move(game, f"6S-c{number % 2 + 1}")
    return game


async def measure(port: int) -> None:
    wire = await Wire.to(port)
    games = {length: await game_at(wire, length) for length in LENGTHS}
    times: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for _ in range(SAMPLES):
        for length in LENGTHS:
            for name, move in (("move", "6S-c1"), ("undo", "undo"), ("resume", None)):
                began = time.perf_counter()
                if move:
                    games[length] = await wire.move(games[length], move)
                else:
                    await wire.fetch("GET", f"/games/{games[length]['id']}")
                times[name][length].append(time.perf_counter() - began)
    for name, by_length in times.items():
        short, long = (1000 * statistics.median(by_length[length]) for length in LENGTHS)
        print(f"| {name} | {short:.2f} ms | {long:.2f} ms | {long / short:.2f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as server:
        uvloop.run(measure(server.port))
