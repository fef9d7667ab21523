"""Whether the moves that a review calls mistakes really lose games, and the others do not.

python -m benchmarks.mistakes --deals 50 tripeaks "spider suits=2"
"""

import math
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean, pstdev
from typing import NamedTuple

import click

from app.coach.luck.chances import read
from app.coach.luck.mistakes import find_slips
from app.rules.autoplay import Autoplay
from app.rules.game import Game
from app.rules.moves import Move
from app.rules.position import Position
from app.solver.hints.advice import choose_plan
from app.solver.hints.players import follow_hints
from benchmarks.calibration import VARIANTS
from benchmarks.played import game_named, keep_option, line_of, sights
from tests.support.shuffling import with_unseen_shuffled

PLANTED_A_GAME = 4
# Mistakes are few, so each is played out in so many shuffles of the unseen cards.
SHUFFLES = 6


class Planted(NamedTuple):
    """A move that the hints would not have made."""

    deal: int
    # What the review says that it cost, if it calls it a mistake.
    drop: float | None
    # The share of games that the hints won without it, less the share that they won after it.
    loss: float


def planted_in(game: Game, deal: int, keep: Path | None = None) -> Iterator[Planted]:
    seen, chance = sights(game, range(deal, deal + 1), keep), random.Random(deal)
    choices = [sight for sight in seen if len(game.legal_moves(sight.position)) > 1]
    for _, position, won in chance.sample(choices, min(PLANTED_A_GAME, len(choices))):
        plan = choose_plan(game, [position])
        if plan is None:
            continue
        move = chance.choice([m for m in game.legal_moves(position) if m != plan.moves[0]])
        slips = find_slips(game, [position], [move], {0: read(game, position, move)}, None, ())
        if not slips:
            yield Planted(deal, None, won - is_won_after(game, position, move))
            continue
        shuffles = [with_unseen_shuffled(game, position, chance) for _ in range(SHUFFLES)]
        better, played = (
            fmean(is_won_after(game, shuffle, first) for shuffle in shuffles)
            for first in (plan.moves[0], move)
        )
        yield Planted(deal, slips[0].drop, better - played)


def is_won_after(game: Game, position: Position, move: Move) -> bool:
    after = line_of(game, game.play(position, move), ())[-1]
    return game.is_won(line_of(game, after, follow_hints(game, after, Autoplay.SAFE))[-1])


def loss_cell(moves: Sequence[Planted]) -> str:
    """In points, with its standard error. Moves in one game share their luck, so games count."""
    if not moves:
        return ""
    mean = fmean(move.loss for move in moves)
    by_deal = dict.fromkeys((move.deal for move in moves), 0.0)
    for move in moves:
        by_deal[move.deal] += move.loss - mean
    error = pstdev(by_deal.values()) * math.sqrt(len(by_deal)) / len(moves)
    return f"{round(100 * mean)} ± {round(100 * error)}"


def row_cells(planted: Sequence[Planted]) -> list[str]:
    mistakes = [move for move in planted if move.drop]
    others = [move for move in planted if not move.drop]
    said = f"{100 * fmean(move.drop or 0 for move in mistakes):.0f}" if mistakes else ""
    return [str(len(mistakes)), said, loss_cell(mistakes), str(len(others)), loss_cell(others)]


@click.command(help=__doc__)
@click.argument("variants", nargs=-1)
@click.option("--deals", type=click.IntRange(1), default=200, help="For each game.")
@keep_option
def main(variants: tuple[str, ...], deals: int, keep: Path | None) -> None:
    click.echo("| Game | Mistakes | Said to cost | Did cost | Other moves | Did cost |")
    click.echo(f"|---|{'--:|' * 5}")
    for variant in variants or VARIANTS:
        game, numbers = game_named(variant), range(1, 1 + deals)
        planted = [move for deal in numbers for move in planted_in(game, deal, keep)]
        click.echo(f"| `{variant}` | {' | '.join(row_cells(planted))} |")


if __name__ == "__main__":
    main()
