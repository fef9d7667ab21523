"""The whole of a variant's rules, and its introduction."""

from functools import cache
from typing import NamedTuple, get_args

from app.messages import _, sentences
from app.rules import sources, stocks, targets
from app.rules.game import Game
from app.rules.piles import Role
from app.rules.table import DealStep
from app.rules.text import Scoring
from app.teaching.rulebook.deal import NO_STOCK, deal
from app.teaching.rulebook.goal import aim, goal, scoring
from app.teaching.rulebook.moves import main_rules, other_rules
from app.teaching.rulebook.rule import Rule, Undescribed, essential, hides_cards

_KNOWN_PARTS = {
    *(sources.Source, sources.Runs, sources.AnyFaceUp, sources.Uncovered),
    *(targets.Column, targets.Foundation, targets.Space, targets.Hand, targets.Place),
    *(targets.Neighbours, targets.Pairs, targets.Outranked),
    *(stocks.Stock, stocks.FaceUp, stocks.ToWaste, stocks.ToColumns),
    *(stocks.Gathering, stocks.ShuffledPackets, stocks.ShuffledRows),
    *get_args(DealStep),
}


class Rulebook(NamedTuple):
    title: str
    # For search engines.
    description: str
    # One line, for a first game.
    aim: str
    introduction: tuple[str, str, str]
    goal: str
    deal: str
    moves: tuple[str, ...]
    scoring: Scoring


@cache
def rulebook(game: Game) -> Rulebook:
    """
    >>> from app.rules.games import game_for
    >>> print(*rulebook(game_for("yukon")).introduction, sep="\\n")
    Build the foundations up in suit, from Ace to King.
    Build the columns down in alternating colours. Move any face-up card, with everything on it.
    Only a King fills an empty column. There is no stock.
    """
    own = game.text
    _refuse_unknown_parts(game)
    winning, points = goal(game), scoring(game)
    main, others = main_rules(game), other_rules(game)
    if not game.allows_undo:
        main.append(essential(_("This game has no undo.")))
    if own.moves:
        others.append(Rule(own.moves))
    # Translators: A game's full title. {game} is its name, such as Klondike.
    title = own.title or _("{game} Solitaire", game=game.name)
    learn = _("Learn {title} and play it free.", title=title)
    return Rulebook(
        title=title,
        description=sentences(learn, own.tagline, winning.in_short),
        aim=aim(game),
        introduction=(
            sentences(winning.in_short, own.goal),
            *_in_short(game, main, others, points),
        ),
        goal=sentences(winning.text, own.goal),
        deal=sentences(deal(game), own.deal),
        moves=tuple(rule.text for rule in main + others),
        scoring=points,
    )


def _refuse_unknown_parts(game: Game) -> None:
    """A pattern would match a game's own subclass of a part, and pass over what that changes."""
    if not (game.is_declared or game.text.moves):
        raise Undescribed(f"the rule that {game.id} overrides")
    for part in (game.stock, *game.sources.values(), *game.targets.values(), *game.table.deal):
        if type(part) not in _KNOWN_PARTS:
            raise Undescribed(part)


def _in_short(game: Game, main: list[Rule], others: list[Rule], points: Scoring) -> tuple[str, str]:
    """The tableau's rules, then the rest. Where there is no rest, they fill both lines."""
    first = [rule.in_short for rule in main if rule.in_short]
    second = [text for text in (*(rule.in_short for rule in others), points.in_short) if text]
    if len(first) < (1 if second else 2):
        raise Undescribed(f"an introduction to {game.id}")
    if not second:
        second.append(first.pop())
        if not game.table.names(Role.STOCK):
            all_open = _("There is no stock, and nothing is hidden.")
            second.append(NO_STOCK if hides_cards(game) else all_open)
    return sentences(*first), sentences(*second)
