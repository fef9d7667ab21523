"""What `python -m benchmarks.train GAME` has fitted: one file for a game, named by its id."""

import base64
import json
import struct
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from app.rules.game import Game
from app.rules.games import GAMES

FOLDER = Path(__file__).parent


@cache
def trained(game: Game, part: str) -> Any:
    """The entry of this part of the game's file that serves the variant, or else None."""
    path = FOLDER / f"{game.id}.json"
    # A subclass under the same id may play by other rules.
    if GAMES.get(game.id) is not type(game) or not path.exists():
        return None
    entries = json.loads(path.read_text()).get(part, ())
    return next((entry for entry in entries if repr(game) in entry["variants"]), None)


def packed(numbers: Sequence[int]) -> str:
    """As text, since there are too many to read. Most are zero."""
    return base64.b64encode(zlib.compress(struct.pack(f"<{len(numbers)}h", *numbers), 9)).decode()


def unpacked(text: str) -> Sequence[int]:
    data = zlib.decompress(base64.b64decode(text))
    return struct.unpack(f"<{len(data) // 2}h", data)
