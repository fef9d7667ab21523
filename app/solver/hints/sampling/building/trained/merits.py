"""The merit of each value of each trait, as `python -m benchmarks.train_klondike` writes them."""

import json
from pathlib import Path

import numpy as np

from app.solver.hints.sampling.steps import Array

# By kind of play, trait and value.
SHAPE = 9, 18, 16
# A lead of so many makes a play e times as likely while the player is in training.
UNIT = 16


def file_for(draws: int) -> Path:
    return Path(__file__).with_name(f"draw-{draws}.json")


def read_merits(draws: int) -> Array:
    kinds = json.loads(file_for(draws).read_text(encoding="utf-8"))
    return np.array([list(traits.values()) for traits in kinds.values()], np.int16)
