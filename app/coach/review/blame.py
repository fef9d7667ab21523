"""Mistake or bad luck: the cause of a loss, and the words for it."""

from collections.abc import Sequence

from app.coach.lines import Line
from app.coach.luck.results import Slip
from app.coach.review.explanations import explain_move, way_to_win
from app.coach.review.findings import Cause, Findings, Mistake, Note
from app.rules.game import Game
from app.rules.moves import Move
from app.solver.outcome import Verdict

# Below this, odds are given in a hundred.
_RARE = 0.05


def with_blame(
    game: Game, line: Line, found: Findings, chances: list[float | None], slips: Sequence[Slip]
) -> Findings:
    """The solver's findings, with what was luck and what was not."""
    versions = [line.stations[slip.place + 1].version for slip in slips]
    mistakes = [
        Mistake(version=version, better_move=str(slip.better[0]), drop=slip.drop)
        for version, slip in zip(versions, slips, strict=True)
    ]
    notes = [
        Note(version=version, text=_explanation_at(game, line, slip.place, slip.better))
        for version, slip in zip(versions, slips, strict=True)
    ]
    won = game.is_won(line.stations[-1].position)
    cause = None if won else _cause(found, bool(slips))
    found = found.model_copy(
        update={"chances": chances, "mistakes": mistakes, "notes": notes, "cause": cause}
    )
    return with_summary(game, line, found)


def with_summary(game: Game, line: Line, found: Findings) -> Findings:
    won = game.is_won(line.stations[-1].position)
    summary, explanation = _of_win(line, found) if won else _of_loss(game, line, found)
    return found.model_copy(update={"summary": summary, "explanation": explanation})


def in_odds(chance: float) -> str:
    tries = 100 if chance < _RARE else 10
    wins = int(chance * tries + 0.5)
    if wins in (0, tries):
        return "nearly always" if wins else "hardly ever"
    return f"about {'once' if wins == 1 else f'{wins} times'} in {tries}"


def _cause(found: Findings, has_mistakes: bool) -> Cause | None:
    if found.deal is Verdict.UNWINNABLE:
        return Cause.UNWINNABLE
    if found.verdicts[-1] is Verdict.WINNABLE:
        return Cause.GAVE_UP
    if Verdict.UNKNOWN in (found.deal, found.verdicts[-1]):
        return None
    return Cause.MISTAKE if has_mistakes else Cause.BAD_LUCK


def _of_win(line: Line, found: Findings) -> tuple[str, str]:
    count = len(found.mistakes)
    summary = "Won, without a mistake."
    if count:
        summary = f"Won, in spite of {'a mistake' if count == 1 else f'{count} mistakes'}."
    if found.hinted_moves:
        summary = summary if count else "Won, with help."
        summary += f" Hints chose {found.hinted_moves} of its {line.move_counts[-1]} moves."
    if not line.stations[0].position.unseen():
        return summary, "Every card was in sight from the deal, so this win owes nothing to luck."
    if (chance := found.chances[0]) is None:
        return summary if found.hinted_moves else "Won.", "This deal could be won, and it was."
    return summary, f"A good player wins this deal {in_odds(chance)}."


def _of_loss(game: Game, line: Line, found: Findings) -> tuple[str, str]:
    if found.cause is Cause.UNWINNABLE:
        return (
            "This deal could not be won.",
            "No way of playing wins it, even with every card known.",
        )
    if found.cause is Cause.GAVE_UP:
        end, chance = line.stations[-1].position, found.chances[-1]
        text = way_to_win(game, end, found.win())
        if end.unseen() and chance is not None:
            text += f" A good player wins from there {in_odds(chance)}."
        return "This game could still be won.", text
    if found.cause is Cause.BAD_LUCK:
        return _of_bad_luck(game, line, found)
    doubt = "this deal can be won" if found.deal is Verdict.UNKNOWN else "a win was left at the end"
    if not found.mistakes:
        return "No mistake was found.", f"The review could not tell whether {doubt}."
    worst, note = found.mistakes[0].version, found.notes[0].text
    number = line.move_counts[worst]
    if found.cause is None:
        return f"Move {number} was a mistake. The review could not tell whether {doubt}.", note
    if worst == found.losing_move:
        return f"Move {number} was a mistake, and lost the game.", note
    if found.verdicts[worst - 1] is Verdict.UNWINNABLE:
        return f"Move {number} was a mistake, though the game was already lost by then.", note
    return f"Move {number} was a mistake.", note


def _of_bad_luck(game: Game, line: Line, found: Findings) -> tuple[str, str]:
    if found.losing_move is None:
        return (
            "Bad luck: no mistake was found.",
            "The deal could be won, but the review could not tell which move lost it.",
        )
    place, number = line.place_before(found.losing_move), line.move_counts[found.losing_move]
    if found.win()[0] == line.move_from(place):
        return (
            f"Bad luck. Autoplay lost the game after move {number}.",
            "A win starts with the same move, but keeps back the cards that went up by themselves.",
        )
    text = _explanation_at(game, line, place, found.win())
    if line.stations[place].position.unseen():
        return f"Bad luck. Move {number} lost the game, but was no clear mistake.", text
    return f"Move {number} lost the game, but the hints would have played it too.", text


def _explanation_at(game: Game, line: Line, place: int, better: Sequence[Move]) -> str:
    return explain_move(game, line.stations[place].position, line.move_from(place), better)
