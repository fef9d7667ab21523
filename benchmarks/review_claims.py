"""Reviews casual games, and checks each sentence against its position and each win by playing it.

python -m benchmarks.review_claims --deals 50 tripeaks "klondike draw=3"
"""

import sys
import traceback

import click

from app.cli.review import in_words
from app.rules.autoplay import Autoplay
from app.rules.errors import IllegalMove
from benchmarks.played import game_named
from tests.support.casual import casual_log
from tests.support.review_claims import checked_review

VARIANTS = ("klondike", "spider", "freecell", "pyramid", "tripeaks", "golf")
SOLVER_SECONDS = 3


@click.command(help=__doc__)
@click.argument("variants", nargs=-1)
@click.option("--deals", type=click.IntRange(1), default=50, help="For each game.")
@click.option("--first", type=click.IntRange(1), default=1, help="The number of the first deal.")
@click.option("--autoplay", type=click.Choice(Autoplay, case_sensitive=False), default="safe")
@click.option("--show", is_flag=True, help="Print each review.")
def main(variants: tuple[str, ...], deals: int, first: int, autoplay: Autoplay, show: bool) -> None:
    failures = 0
    for variant in variants or VARIANTS:
        game = game_named(variant)
        moments = []
        for deal in range(first, first + deals):
            log = casual_log(game, deal, autoplay)
            try:
                found = checked_review(game, str(deal), log, autoplay, seconds=SOLVER_SECONDS)
            except (AssertionError, IllegalMove):
                failures += 1
                click.echo(f"FALSE: {variant}, deal {deal}\n{traceback.format_exc(-2)}")
                continue
            moments += found.moments
            if show:
                click.echo("\n".join(in_words(f"\n{variant}, deal {deal}", found)))
        wins = sum(moment.continuation is not None for moment in moments)
        click.echo(f"{variant}: {deals} games, {len(moments)} moments checked, {wins} wins played")
    sys.exit(f"{failures} reviews said something false." if failures else 0)


if __name__ == "__main__":
    main()
