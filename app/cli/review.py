"""`patience review`: tell mistakes from bad luck in a record."""

import asyncio
from collections.abc import Callable, Iterator
from typing import Any

import click

from app.cli.files import record_in
from app.coach.lines import line_from
from app.coach.review.findings import Findings
from app.coach.review.pipeline import ReviewPipeline
from app.coach.review.presenting import findings_of
from app.rules.autoplay import Autoplay
from app.solver.hints import warm_up
from app.workers.jobs import Report


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print the review as the API gives it.")
def review(file: str, as_json: bool) -> None:
    """Say why a game was won or lost. FILE is a record, or - for standard input.

    A game that is still in play is taken as given up.
    """
    record = record_in(file)
    game = record.history.game
    # Compiling, the first time, must not use up the solver's time.
    warm_up(game)

    async def run(
        job: Callable[..., Any], *arguments: object, report: Report = lambda share: None
    ) -> Any:
        return job(game, report, *arguments)

    line = line_from(game, record.seed, record.log)
    analysis = asyncio.run(ReviewPipeline(game, line, run).analysis())
    found = findings_of(game, line, analysis, Autoplay.OFF)
    click.echo(found.model_dump_json() if as_json else "\n".join(in_words(game.name, found)))


def in_words(name: str, found: Findings) -> Iterator[str]:
    yield f"{name}: {found.summary}"
    yield found.explanation
    if found.chances[0] is not None:
        yield f"Chance of winning at the deal: {found.chances[0]:.0%}"
    for moment in found.moments:
        if not moment.decisive:
            yield f"\n{moment.headline}\n{moment.explanation}"
        if moment.played:
            yield f"Played: {moment.played.move}"
        if moment.fall is not None:
            before, after = found.chances[moment.version : moment.version + 2]
            yield f"The chance fell from {before:.0%} to {after:.0%}."
        if moment.continuation:
            yield f"A win: {' '.join(map(str, moment.continuation.line()))}"
