"""Themes: the reasons that a teacher gives for why one move is worse than another.

Hints, reviews, puzzles and lessons share them. A theme does not judge which move is better: it is
told that, and says what the worse one does. Most tests play the better line after the worse move,
and look at the first step that fails. All are read from the game's declaration.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from app.messages import Message, _
from app.rules.cards import Cards
from app.rules.game import Game
from app.rules.moves import Move
from app.rules.position import Position
from app.teaching.steps import step_of, up_to_shuffle, walk
from app.teaching.themes import building, drawing, pairing, rows
from app.teaching.themes.case import Case
from app.teaching.words import cards_in


class Theme(NamedTuple):
    # Stored, so it never changes.
    id: str
    title: str
    # The rule of thumb, which names no card.
    advice: str
    test: Callable[[Case], Message | None]


class Finding(NamedTuple):
    theme: Theme
    # In the present tense. It stands by itself, beside the position before the move.
    text: str

    @property
    def cards(self) -> Cards:
        return cards_in(self.text)


# The first that fits is said, so the more telling come first.
_THEMES = (
    Theme(
        "sent-up-early",
        _("Sent up too early"),
        _("Keep a card on the table while a lower one may still need to lie on it."),
        building.sent_up_early,
    ),
    Theme(
        "only-place",
        _("Took the only place"),
        _("Before you build on a card, see which other card needs that place more."),
        building.only_place,
    ),
    Theme(
        "last-cell",
        _("Ran out of cells"),
        _("Fill a free cell only when you can see how to empty it again."),
        building.last_cell,
    ),
    Theme(
        "wasted-space",
        _("Wasted a space"),
        _("Save an empty column for the card that gains most from it."),
        building.wasted_space,
    ),
    Theme(
        "buried-card",
        _("Blocked a card"),
        _("Do not build on a column that holds a card you need soon."),
        building.buried_card,
    ),
    Theme(
        "broke-run",
        _("Broke a run"),
        _("Keep cards of one suit together, as only they move as one."),
        building.broke_run,
    ),
    Theme(
        "out-of-suit",
        _("Built out of suit"),
        _("Build on a card's own suit when you can, so that the run can still move."),
        building.out_of_suit,
    ),
    Theme(
        "dealt-too-soon",
        _("Dealt too soon"),
        _("A deal covers every column, so make all your useful moves first."),
        drawing.dealt_too_soon,
    ),
    Theme(
        "redealt-too-soon",
        _("Redealt too soon"),
        _("Redeals are few, so make all your useful moves first."),
        drawing.redealt_too_soon,
    ),
    Theme(
        "dead-place",
        _("Made a dead place"),
        _("Before you move a card, see what will fit in the place that it leaves."),
        rows.dead_place,
    ),
    Theme(
        "drew-too-soon",
        _("Drew too soon"),
        _("Look over the whole table before you turn the stock."),
        drawing.drew_too_soon,
    ),
    Theme(
        "missed-streak",
        _("Missed a longer streak"),
        _("When two cards play, follow each in your head and take the longer streak."),
        drawing.missed_streak,
    ),
    Theme(
        "stranded-card",
        _("Stranded a card"),
        _("Before you take a pair, see that the other cards of its ranks still have partners."),
        pairing.stranded_card,
    ),
    Theme(
        "wrong-partner",
        _("Took the wrong partner"),
        _("Each card pairs only once, so spend it on the partner that is most in the way."),
        pairing.wrong_partner,
    ),
    Theme(
        "spent-stock-card",
        _("Spent a stock card"),
        _("Pair the pyramid's cards with each other, and save the stock for those that need it."),
        pairing.spent_stock_card,
    ),
    Theme(
        "shifted-stock",
        _("Changed the draws"),
        _("When you draw in threes, each card that you take changes which ones come up after it."),
        drawing.shifted_stock,
    ),
    Theme(
        "left-face-down",
        _("Left cards face down"),
        _("When one move rules out another, prefer the one that turns up a card."),
        building.left_face_down,
    ),
    Theme(
        "no-hurry",
        _("Moved too soon"),
        _("While the stock comes round again, look through it before a move that can wait."),
        drawing.no_hurry,
    ),
)
THEMES = {theme.id: theme for theme in _THEMES}


def find_theme(
    game: Game, position: Position, move: Move, better: Sequence[Move], sees_all: bool = False
) -> Finding | None:
    """What is wrong with `move`, beside a better line from the same position, if a theme fits.

    Unless the player `sees_all`, as in a puzzle, the answer rests on no card that was unseen.
    """
    played = step_of(game, position, move)
    line = list(up_to_shuffle(walk(game, position, better, sees_all)))
    if not line or game.key(line[0].after) == game.key(played.after):
        return None
    case = Case(game, played, line, sees_all)
    return next((Finding(t, said) for t in _THEMES if (said := t.test(case))), None)
