"""`patience review`: tell mistakes from bad luck in a record."""

import asyncio
from collections.abc import Callable, Iterator
from typing import Any

import click

from app.cli.files import record_in
from app.coach.lines import Line, line_from
from app.coach.review.findings import Findings
from app.coach.review.pipeline import ReviewPipeline
from app.rules.record import Record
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
    found = asyncio.run(ReviewPipeline(game, line, run).findings())
    click.echo(found.model_dump_json() if as_json else "\n".join(_in_words(record, line, found)))


def _in_words(record: Record, line: Line, found: Findings) -> Iterator[str]:
    yield f"{record.history.game.name}: {found.summary}"
    yield found.explanation
    if found.chances[0] is not None:
        yield f"Chance of winning at the deal: {found.chances[0]:.0%}"
    for mistake, note in zip(found.mistakes, found.notes, strict=True):
        number, played = line.move_counts[mistake.version], record.log[mistake.version].action
        yield (
            f"\nMove {number}, {played}, lost {100 * mistake.drop:.0f} points of the "
            f"chance. Better: {mistake.better_move}"
        )
        if note.text != found.explanation:
            yield note.text
