"""Learn the merits that Klondike's trial games are played by, and write them into the source.

python -m benchmarks.train_klondike --draw 3
"""

import json
import re
from typing import Any, NamedTuple

import click
import numba
import numpy as np

from app.rules.games import game_for
from app.solver.engine.board import Board, copy_board
from app.solver.engine.moves import is_won
from app.solver.engine.tables import DOWN
from app.solver.hints.sampling.building.encoding import Building
from app.solver.hints.sampling.building.model import Model, safe_step
from app.solver.hints.sampling.building.trained.merits import SHAPE, UNIT, file_for
from app.solver.hints.sampling.building.trained.plays import Kind, list_plays, parts_of
from app.solver.hints.sampling.building.trained.traits import Traits, needs_of, traits_of
from app.solver.hints.sampling.building.trained.view import view_of
from app.solver.hints.sampling.model import make_step
from app.solver.hints.sampling.steps import MOST_STEPS, Array, unrated
from app.solver.hints.sampling.styles import style_for

# A round plays so many shuffles, each so many times.
DEALS, TRIES = 128, 8
RATE = 0.04
# More than the plays that all the tries of one deal can weigh.
MOST_WEIGHED = 50_000
jit: Any = numba.njit


class Notes(NamedTuple):
    """Of each play weighed: its kind, its traits, and 1 or 0 for being made, less its chance."""

    kinds: Array
    traits: Array
    surprises: Array
    steps: Array


@jit  # type: ignore[untyped-decorator]
def play(model: Model, board: Board, merits: Array, notes: Notes, noted: int) -> tuple[float, int]:
    """One game, with each play as likely as e to the power of its merit. Gives its reward."""
    tables, steps = model[0], notes.steps
    while not is_won(tables, board):
        step = safe_step(tables, board, True)
        if not step:
            view = view_of(tables, board)
            listed = list_plays(tables, board, view, steps)
            if not listed:
                # A near miss counts a little, so that a deal which no try wins still teaches.
                return 0.2 * 0.85**view.face_down, noted
            needs, odds = needs_of(view), notes.surprises[noted : noted + listed]
            for index in range(listed):
                kind, merit = parts_of(steps[index])[0], 0.0
                for trait, value in enumerate(traits_of(tables, board, view, needs, steps[index])):
                    notes.traits[noted + index, trait] = value
                    merit += merits[kind, trait, value]
                notes.kinds[noted + index], odds[index] = kind, np.exp(merit)
            total = odds.sum()
            chosen, rest = 0, np.random.random() * total
            while chosen < listed - 1 and rest >= odds[chosen]:
                chosen, rest = chosen + 1, rest - odds[chosen]
            for index in range(listed):
                odds[index] = (index == chosen) - odds[index] / total
            step, noted = unrated(steps[chosen]), noted + listed
        make_step(model, board, step)
    return 1.0, noted


@jit  # type: ignore[untyped-decorator]
def slope_of(
    model: Model, start: Board, places: Array, merits: Array, notes: Notes, seed: int
) -> tuple[Array, float]:
    """One round of REINFORCE, with a deal's other tries as the baseline; and the share won."""
    np.random.seed(seed)
    slope, wins = np.zeros_like(merits), 0
    rewards, ends = np.empty(TRIES), np.zeros(TRIES + 1, np.int64)
    dealt, board = start.copy(), start.copy()
    for _ in range(DEALS):
        dealt[places] = np.random.permutation(len(places)) | start[places] & DOWN
        for attempt in range(TRIES):
            copy_board(dealt, board)
            rewards[attempt], ends[attempt + 1] = play(model, board, merits, notes, ends[attempt])
            wins += rewards[attempt] == 1
        for attempt in range(TRIES):
            lead = rewards[attempt] - rewards.mean()
            for row in range(ends[attempt], ends[attempt + 1] if abs(lead) > 0.01 else 0):
                for trait, value in enumerate(notes.traits[row]):
                    slope[notes.kinds[row], trait, value] += lead * notes.surprises[row]
    return slope, wins / (DEALS * TRIES)


def trained_merits(draws: int, rounds: int) -> Array:
    """Adam's ascent from no merits at all, in steps that shrink to nothing."""
    game = game_for("klondike", {"draw": str(draws)})
    style = style_for(game)
    assert style
    table = Building(game, game.start("1"), style._replace(trained=False))
    start, tables = table.state, table.model[0]
    piles = zip(tables["start"], start[: tables["piles"]].tolist(), strict=False)
    places = np.array([first + 1 + card for first, cards in piles for card in range(cards)])
    notes = Notes(
        np.empty(MOST_WEIGHED, np.uint8),
        np.empty((MOST_WEIGHED, len(Traits._fields)), np.uint8),
        np.empty(MOST_WEIGHED),
        np.empty(MOST_STEPS, np.int64),
    )
    merits, mean, square, won = np.zeros(SHAPE), np.zeros(SHAPE), np.zeros(SHAPE), []
    for done in range(1, rounds + 1):
        slope, share = slope_of(table.model, start, places, merits, notes, done)
        mean += 0.1 * (slope - mean)
        square += 0.001 * (slope**2 - square)
        rate = RATE * (1 - done / rounds) * np.sqrt(1 - 0.999**done) / (1 - 0.9**done)
        merits += rate * (mean / (np.sqrt(square) + 0.05) - 0.002 * merits)
        won.append(share)
        if done % 500 == 0:
            click.echo(f"{done * DEALS * TRIES:,} games: {np.mean(won[-500:]):.1%} won")
    return np.rint(UNIT * merits).astype(int)


def as_text(merits: Array) -> str:
    """JSON, with a line for each trait."""
    kinds = {
        kind.name.lower(): dict(zip(Traits._fields, merits[kind].tolist(), strict=True))
        for kind in Kind
    }
    text = json.dumps(kinds, indent=2)
    return re.sub(r"\[[^]]*]", lambda row: json.dumps(json.loads(row[0])), text) + "\n"


@click.command(help=__doc__)
@click.option("--draw", type=click.Choice([1, 3]), required=True)
@click.option("--rounds", type=click.IntRange(1), default=6000, help="Of 1,024 games each.")
def main(draw: int, rounds: int) -> None:
    file_for(draw).write_text(as_text(trained_merits(draw, rounds)), encoding="utf-8")


if __name__ == "__main__":
    main()
