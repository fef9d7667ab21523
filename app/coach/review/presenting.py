"""From a stored analysis to the review that one viewer reads."""

from app.coach.lines import Line
from app.coach.review.analysis import Analysis, Mistake
from app.coach.review.findings import Cause, Findings, Note
from app.coach.review.moments import moments_of
from app.coach.review.odds import odds_of_deal
from app.messages import _, ngettext, sentences
from app.rules.autoplay import Autoplay
from app.rules.game import Game
from app.solver.outcome import Verdict


def findings_of(game: Game, line: Line, analysis: Analysis, autoplay: Autoplay) -> Findings:
    """Its wins are played with `autoplay`: that of the game that the viewer's restart would be."""
    moments = moments_of(game, line, analysis, autoplay)
    decisive = next((moment for moment in moments if moment.decisive), None)
    won = game.is_won(line.stations[-1].position)
    if decisive:
        summary, explanation = decisive.headline, decisive.explanation
    else:
        summary, explanation = _of_win(line, analysis) if won else _of_deal(analysis)
    at = {moment.version + 1: moment for moment in moments if moment.is_mistake}
    mistakes = [
        Mistake(
            version=m.version, better_move=m.better_move, drop=m.drop, theme=at[m.version].theme
        )
        for m in analysis.mistakes
    ]
    is_lost = analysis.losing_move is not None
    return Findings(
        deal=analysis.deal,
        losing_move=analysis.losing_move,
        better_move=analysis.last_win[0] if is_lost else None,
        winning_line=analysis.last_win if is_lost else analysis.deal_line,
        verdicts=analysis.verdicts,
        undecided=analysis.undecided,
        continuation=decisive.continuation if decisive else None,
        chances=analysis.chances,
        mistakes=mistakes,
        notes=[Note(version=m.version, text=at[m.version].explanation) for m in mistakes],
        moments=moments,
        hinted_moves=analysis.hinted_moves,
        cause=None if won else _cause(analysis),
        summary=summary,
        explanation=explanation,
    )


def _cause(analysis: Analysis) -> Cause | None:
    verdicts = analysis.verdicts
    if analysis.deal is Verdict.UNWINNABLE:
        return Cause.UNWINNABLE
    if verdicts[-1] is Verdict.WINNABLE:
        return Cause.GAVE_UP
    if Verdict.UNKNOWN in (analysis.deal, verdicts[-1]):
        return None
    # Where the losing move is not proved, any that may have been it counts.
    may_have_lost = (
        verdicts[m.version - 1] is not Verdict.UNWINNABLE
        and verdicts[m.version] is not Verdict.WINNABLE
        for m in analysis.mistakes
    )
    return Cause.MISTAKE if any(may_have_lost) else Cause.BAD_LUCK


def _of_win(line: Line, analysis: Analysis) -> tuple[str, str]:
    count, hinted, chance = len(analysis.mistakes), analysis.hinted_moves, analysis.chances[0]
    is_open = not line.stations[0].position.has_unseen
    if count:
        won = ngettext("Won, in spite of a mistake.", "Won, in spite of {count} mistakes.", count)
    elif hinted:
        won = _("Won, with help.")
    else:
        won = _("Won, without a mistake.") if is_open or chance is not None else _("Won.")
    helped = ngettext(
        "Hints chose {hinted} of its {count} move.",
        "Hints chose {hinted} of its {count} moves.",
        line.move_counts[-1],
        hinted=hinted,
    )
    summary = sentences(won, helped if hinted else None)
    if is_open:
        return summary, _(
            "Every card was in sight from the deal, so this win owes nothing to luck."
        )
    if chance is None:
        return summary, _("This deal could be won, and it was.")
    return summary, odds_of_deal(chance)


def _of_deal(analysis: Analysis) -> tuple[str, str]:
    """Of a loss in which no position is known to be winnable."""
    if analysis.deal is Verdict.UNWINNABLE:
        return (
            _("This deal could not be won."),
            _("No way of playing wins it, even with every card known."),
        )
    count = len(analysis.mistakes)
    found = ngettext("One mistake was found.", "{count} mistakes were found.", count)
    summary = found if count else _("No mistake was found.")
    return summary, _("The review could not tell whether this deal can be won.")
