"""Games whose reviews once said something false, with their mistakes set by hand."""

from pathlib import Path

from app.coach import jobs
from app.coach.luck.results import Reading, Slip
from app.rules.moves import parse_move
from app.rules.record import read_record
from tests.support.review_claims import checked_review

CASES = Path(__file__).parent / "cases"


def record_of(name):
    return read_record((CASES / f"{name}.txt").read_text())


def moves(text):
    return tuple(map(parse_move, text.split()))


def review(name, better_at, drop=0.13):
    """`better_at` has a better line for each version that is a mistake. The graph stays at 99%."""
    record = record_of(name)
    slips = [Slip(version - 1, moves(line), drop) for version, line in better_at.items()]
    answers = {
        jobs.read_chances: lambda game, report, asked: [Reading(0.99)] * len(asked),
        jobs.find_mistakes: lambda *arguments: slips,
    }
    return checked_review(record.history.game, record.seed, record.log, answers=answers)
