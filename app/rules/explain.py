"""Why a card has no move."""

from app.rules.cards import Card, rank_above
from app.rules.errors import IllegalMove
from app.rules.game import Game
from app.rules.moves import Transfer
from app.rules.piles import ANY_FOUNDATION, Role
from app.rules.position import NO_BASE, Position
from app.rules.targets import Column


def why_no_move(game: Game, position: Position, card: Card) -> str:
    """For a tap on a card; empty if it has a move. It tells nothing of hidden cards."""
    if game.is_over(position):
        return "The game is over."
    try:
        source, count = game.pick_up(position, card)
    except IllegalMove as refusal:
        return str(refusal)
    if any(card in play.move for play in game.card_plays(position, [source])):
        return ""
    # A pile that wants the card has the most to say: no room, or a special rule.
    others = {name: rule for name, rule in game.targets.items() if name != source}
    for name, rule in others.items():
        if card.face in rule.wants(position, name) and (count == 1 or isinstance(rule, Column)):
            return _refusal(game, position, card, name)
    if position.base == NO_BASE or game.order is None:
        return _refusal(game, position, card, next(iter(others)))
    return _needs(game, position, card, count == 1 and game.roles[source] is not Role.FOUNDATION)


def _needs(game: Game, position: Position, card: Card, may_go_up: bool) -> str:
    assert game.order
    column = game.table.tableau.takes
    places = []
    if rank_above(card.rank) != position.base:
        places.append(game.order.describe_host(card))
    if isinstance(column, Column) and card.face in column.fillers(position.base):
        places.append("an empty column")
    if game.table.names(Role.CELL) and may_go_up:
        places.append("a free cell")
    if places:
        return f"The {card.name} has nowhere to go: it needs {' or '.join(places)}."
    if may_go_up and game.foundations:
        return _refusal(game, position, card, ANY_FOUNDATION)
    return f"The {card.name} cannot go on another card here."


def _refusal(game: Game, position: Position, card: Card, target: str) -> str:
    try:
        game.check(position, Transfer(card, game.written(target)))
    except IllegalMove as refusal:
        return str(refusal)
    return ""
