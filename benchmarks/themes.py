"""The share of a casual player's mistakes to which a review gives a theme.

python -m benchmarks.themes --deals 20 pyramid "spider suits=2"
"""

import tempfile
import time
from collections import Counter
from pathlib import Path

import click
import httpx

from app.rules.game import Game
from app.rules.record import write_record
from benchmarks.played import game_named
from tests.support.casual import casual_log
from tests.support.server import serving

VARIANTS = ("klondike", "klondike draw=3", "spider", "freecell", "pyramid", "tripeaks")


def themes_in(client: httpx.Client, game: Game, deal: int) -> list[str | None]:
    record = write_record(game, str(deal), casual_log(game, deal))
    stored = client.post("/records", content=record).raise_for_status().json()
    while (answer := client.get(f"/games/{stored['id']}/review")).status_code == 202:
        time.sleep(0.2)
    return [mistake["theme"] for mistake in answer.raise_for_status().json()["mistakes"]]


@click.command(help=__doc__)
@click.argument("variants", nargs=-1)
@click.option("--deals", type=click.IntRange(1), default=30, help="For each game.")
@click.option("--first", type=click.IntRange(1), default=1001, help="The first deal.")
def main(variants: tuple[str, ...], deals: int, first: int) -> None:
    click.echo("| Game | Mistakes | With a theme | Themes |\n|---|--:|--:|---|")
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder)) as server,
        httpx.Client(base_url=f"{server.url}/api", timeout=60) as client,
    ):
        for variant in variants or VARIANTS:
            game = game_named(variant)
            numbers = range(first, first + deals)
            met = Counter(theme for deal in numbers for theme in themes_in(client, game, deal))
            mistakes = met.total()
            del met[None]
            share = f"{met.total() / mistakes:.0%}" if mistakes else ""
            themes = ", ".join(f"{theme} {count}" for theme, count in met.most_common())
            click.echo(f"| `{variant}` | {mistakes} | {share} | {themes} |")


if __name__ == "__main__":
    main()
