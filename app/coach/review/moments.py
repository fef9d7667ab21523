"""The positions that a review talks about, and its words for each."""

from collections.abc import Sequence
from functools import reduce

from app.coach.lines import Line
from app.coach.practice import practice_for
from app.coach.review.analysis import Analysis, StoredMistake
from app.coach.review.findings import Arrow, Moment, continuation_of
from app.coach.review.odds import odds_from_here
from app.messages import Message, _, sentences
from app.rules.autoplay import Autoplay
from app.rules.cards import Cards
from app.rules.game import Game
from app.rules.moves import Move, Transfer, Turn, parse_move
from app.rules.stocks import ToWaste
from app.solver.outcome import Verdict
from app.teaching.steps import cards_of, walk
from app.teaching.themes import find_theme
from app.teaching.words import cards_in, move_words

# The graph agrees with a mistake's drop if its fall is within this share of it.
_AGREEMENT = 0.5


class _Scene:
    """One position of the game, and the one line from it that all is read off."""

    def __init__(
        self, game: Game, line: Line, place: int, better: Sequence[str], autoplay: Autoplay
    ) -> None:
        self.game, (self.position, self.version, _) = game, line.stations[place]
        self.played: Move | None = None
        self.number = 0
        if place + 1 < len(line.stations):
            # An undo may have led back here, so the version is the last before the move.
            self.played, self.version = line.move_from(place), line.stations[place + 1].version - 1
            self.number = line.move_counts[self.version + 1]
        self.better, self.win = list(map(parse_move, better)), None
        if game.is_won(reduce(game.play, self.better, self.position)):
            self.win = continuation_of(game, self.version, self.position, self.better, autoplay)
            self.better = self.win.line()

    def name(self, move: Move) -> Message:
        return move_words(self.game, self.position, move)

    def moment(self, headline: str, *said: str | None, at_fault: bool = True) -> Moment:
        text = sentences(*said)
        return Moment(
            version=self.version,
            decisive=True,
            is_mistake=False,
            headline=headline,
            explanation=text,
            cards=list(cards_in(text)),
            played=self._arrow(self.played) if self.played and at_fault else None,
            better=self._arrow(self.better[0]),
            continuation=self.win,
        )

    def _arrow(self, move: Move) -> Arrow:
        is_drawn = move is Turn.DRAW and isinstance(self.game.stock, ToWaste)
        shifts = self.game.check(self.position, move).shifts
        has_place = is_drawn or isinstance(move, Transfer)
        return Arrow(move=str(move), target=shifts[0].target if has_place else None)


def moments_of(game: Game, line: Line, analysis: Analysis, autoplay: Autoplay) -> list[Moment]:
    """The decisive one, if there is one, and then the other mistakes."""
    moments = []
    for mistake in analysis.mistakes:
        scene = _Scene(game, line, line.place_before(mistake.version), mistake.line, autoplay)
        moments.append(_of_mistake(scene, mistake, analysis))
    if analysis.last_win and not any(moment.decisive for moment in moments):
        scene = _Scene(game, line, analysis.last_winnable(line), analysis.last_win, autoplay)
        is_lost = analysis.losing_move is not None
        moments.append((_of_losing_move if is_lost else _of_last_win)(scene, analysis))
    return sorted(moments, key=lambda moment: not moment.decisive)


def _of_mistake(scene: _Scene, mistake: StoredMistake, analysis: Analysis) -> Moment:
    assert scene.played
    before, after = analysis.verdicts[scene.version : scene.version + 2]
    assert before
    assert after
    found = find_theme(scene.game, scene.position, scene.played, scene.better)
    said, better = [found.text] if found else [], scene.name(scene.better[0])
    if not scene.position.has_unseen:
        if not found:
            said.append(_("Nothing wins after {played}.", played=scene.name(scene.played)))
        said.append(_("A win starts with {better}.", better=better))
    elif not found:
        said.append(_("The better move is {better}: it wins more often.", better=better))
    elif not _names_better_move(scene, found.cards):
        said.append(_("The better move is {better}.", better=better))
    if before is Verdict.WINNABLE and not scene.win:
        said.append(_("As these cards lay, though, the review found no win after the better move."))
    theme = found.theme.id if found else None
    facts = {
        "decisive": mistake.version == analysis.losing_move,
        "is_mistake": True,
        "theme": theme,
        "practice": practice_for(scene.game.id, theme),
        "fall": _fall(mistake, analysis.chances),
    }
    return scene.moment(_headline(scene.number, before, after), *said).model_copy(update=facts)


def _headline(number: int, before: Verdict, after: Verdict) -> Message:
    match before, after:
        case Verdict.WINNABLE, Verdict.UNWINNABLE:
            return _("Move {number} was a mistake, and lost the game.", number=number)
        case Verdict.WINNABLE, Verdict.WINNABLE:
            return _("Move {number} was a mistake, but did not lose the game.", number=number)
        case Verdict.UNWINNABLE, Verdict.UNWINNABLE:
            return _("Move {number} was a mistake, in a game that was already lost.", number=number)
    return _("Move {number} was a mistake.", number=number)


def _names_better_move(scene: _Scene, named: Cards) -> bool:
    """Whether these cards are enough to tell it from the move that was played."""
    assert scene.played
    cards = set(cards_of(scene.better[0]))
    return cards <= set(named) and not cards <= set(cards_of(scene.played))


def _fall(mistake: StoredMistake, chances: Sequence[float | None]) -> float | None:
    before, after = chances[mistake.version - 1 : mistake.version + 1]
    if before is None or after is None:
        return None
    agrees = abs(before - after - mistake.drop) <= _AGREEMENT * mistake.drop
    return round(before - after, 3) if agrees else None


def _of_losing_move(scene: _Scene, analysis: Analysis) -> Moment:
    """One that was no mistake."""
    game, position, played, number = scene.game, scene.position, scene.played, scene.number
    assert played
    if game.key(game.play(position, played)) == game.key(game.play(position, scene.better[0])):
        return scene.moment(
            _("Bad luck: autoplay lost the game after move {number}.", number=number),
            _("A win starts with the same move, but keeps back cards that went up by themselves."),
            at_fault=False,
        )
    if not position.has_unseen:
        return scene.moment(
            _(
                "Move {number} lost the game, but the hints would have played it too.",
                number=number,
            ),
            _way_to_win(scene),
        )
    if analysis.chances[scene.version] is None:
        return scene.moment(
            _("Move {number} lost the game.", number=number),
            _("The review could not tell whether it was a mistake or bad luck."),
            _way_to_win(scene),
        )
    # The reason is worth giving where it lies in a card that was out of sight.
    found = find_theme(game, position, played, scene.better, sees_all=True)
    is_hidden = found and not all(map(position.find_face_up, found.cards))
    needs_shuffle = position.shuffles and Turn.REDEAL in (played, *scene.better)
    return scene.moment(
        _("Bad luck: move {number} lost the game.", number=number),
        found.text if found and is_hidden else None,
        _(
            "A win starts with {better}, but the cards in sight gave no clear reason for it.",
            better=scene.name(scene.better[0]),
        ),
        _("Nobody could know how the redeal would fall.") if needs_shuffle else None,
    )


def _of_last_win(scene: _Scene, analysis: Analysis) -> Moment:
    """Where no move is proved to have lost."""
    if scene.played is None:
        chance = analysis.chances[scene.version]
        odds = odds_from_here(chance) if chance is not None and scene.position.has_unseen else None
        return scene.moment(_("This game could still be won."), _way_to_win(scene), odds)
    if analysis.verdicts[-1] is Verdict.UNWINNABLE:
        doubt = _("It was lost later, but the review could not tell by which move.")
    else:
        doubt = _("The review could not tell whether it could be won after that.")
    headline = _("This game could still be won before move {number}.", number=scene.number)
    return scene.moment(headline, doubt, _way_to_win(scene), at_fault=False)


def _way_to_win(scene: _Scene) -> Message:
    """How the win begins, as far as its first move of a card."""
    game, first = scene.game, scene.better[0]
    steps = walk(game, scene.position, scene.better, sees_all=True)
    step = next((step for step in steps if step.cards), None)
    if step and isinstance(first, Turn) and isinstance(game.stock, ToWaste):
        then = move_words(game, step.before, step.move)
        return _("A win turns the stock until it can play {move}.", move=then)
    return _("A win starts with {better}.", better=scene.name(first))
