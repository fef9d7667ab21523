"""Why not the move that a player would reach for first."""

from collections.abc import Callable

from app.messages import Message, _, sentences
from app.rules.game import Game
from app.rules.piles import Role
from app.rules.position import NO_BASE, Position
from app.teaching.steps import Step, comes_round_again, is_still_there, steps_from
from app.teaching.themes import find_theme
from app.teaching.words import card_words, move_words

# Whether a position with no unseen card can be won; None if that is not known.
CanWin = Callable[[Position], bool | None]


def obvious_other(game: Game, steps: list[Step]) -> Step | None:
    """The most tempting move, if it is no less so than the hinted one and is not the next."""
    first = steps[0]
    if first.before.base == NO_BASE:
        return None
    planned = {card for step in steps[:2] for card in step.cards}
    others = [step for step in steps_from(game, first.before) if not planned >= {*step.cards}]
    other = max(others, key=_pull, default=None)
    if not other or not _pull(other) or _pull(other) < _pull(first):
        return None
    # Two moves that are as tempting as each other need no word, unless one rules the other out.
    if _pull(other) == _pull(first) and is_still_there(game, first, other):
        return None
    return other


def why_not(
    game: Game, steps: list[Step], other: Step, can_win: CanWin | None, sees_all: bool
) -> Message | None:
    """`can_win` is given for a line that wins."""
    first, position = steps[0], other.before
    move = move_words(game, position, other.move)
    if can_win:
        wins_too = can_win(other.after) if sees_all or not position.has_unseen else None
        if wins_too is not False:
            return _("Playing {move} can win too.", move=move) if wins_too else None
    found = find_theme(game, position, other.move, [step.move for step in steps], sees_all)
    theme = found.text if found else None
    if can_win:
        return sentences(_("Playing {move} loses the game.", move=move), theme)
    if theme:
        return sentences(_("Why not {move}?", move=move), theme)
    if comes_round_again(game, first, other):
        card = card_words(game, position, other.card)
        return _("The {card} can wait, as it comes round again.", card=card)
    if is_still_there(game, first, other):
        return _("You can still play {move} afterwards.", move=move)
    return None


def _pull(step: Step) -> int:
    if step.gains:
        return 2
    return int(step.comes_from(Role.WASTE) and step.goes_to(Role.TABLEAU))
