"""Why a card has no move."""

from app.messages import _, one_of, pgettext
from app.rules.cards import Card, card_of, rank_above
from app.rules.errors import IllegalMove
from app.rules.game import Game
from app.rules.moves import Transfer
from app.rules.piles import ANY_FOUNDATION, Role
from app.rules.position import NO_BASE, Position
from app.rules.refusals import GAME_OVER, goes_on_no_card, needed_under
from app.rules.rows import FIRST_RANK
from app.rules.targets import Column


def why_no_move(game: Game, position: Position, card: Card) -> str:
    """For a tap on a card; empty if it has a move. It tells nothing of hidden cards."""
    if game.is_over(position):
        return GAME_OVER
    try:
        source, count = game.pick_up(position, card)
    except IllegalMove as refusal:
        return str(refusal)
    if any(card in play.move for play in game.card_plays(position, [source])):
        return ""
    if game.table.rows:
        return _place_needed(card)
    if game.table.names_foundations and game.order is None:
        return _refusal(game, position, card, ANY_FOUNDATION)
    # A pile that wants the card has the most to say: no room, or a special rule.
    others = {name: rule for name, rule in game.targets.items() if name != source}
    for name, rule in others.items():
        if card.face in rule.wants(position, name) and (count == 1 or isinstance(rule, Column)):
            return _refusal(game, position, card, name)
    if position.base == NO_BASE or game.order is None:
        return _refusal(game, position, card, next(iter(others)))
    return _needs(game, position, card, count == 1 and game.roles[source] is not Role.FOUNDATION)


def _place_needed(card: Card) -> str:
    if card.rank == FIRST_RANK:
        return _("The {card} needs an empty place at the start of a row.", card=card)
    left = card_of(card.rank - 1, card.suit)
    return _("The {card} needs an empty place to the right of the {left}.", card=card, left=left)


def _needs(game: Game, position: Position, card: Card, may_go_up: bool) -> str:
    assert game.order
    column = game.table.tableau.takes
    places = []
    if rank_above(card.rank) != position.base:
        places.append(needed_under(card, game.order))
    if isinstance(column, Column) and card.face in column.fillers(position.base):
        places.append(pgettext("a card needs", "an empty column"))
    if game.table.names(Role.CELL) and may_go_up:
        places.append(pgettext("a card needs", "a free cell"))
    if places:
        return _("The {card} has nowhere to go: it needs {need}.", card=card, need=one_of(places))
    if may_go_up and game.foundations:
        return _refusal(game, position, card, ANY_FOUNDATION)
    return goes_on_no_card(card)


def _refusal(game: Game, position: Position, card: Card, target: str) -> str:
    try:
        game.check(position, Transfer(card, game.written(target)))
    except IllegalMove as refusal:
        return str(refusal)
    return ""
