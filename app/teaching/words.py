"""The names of cards and moves, as arguments for whole sentences."""

from app.messages import Message, Value, _, pgettext
from app.rules.cards import Card, Cards
from app.rules.game import Game
from app.rules.moves import Move, Pair, Turn
from app.rules.piles import STOCK, Role
from app.rules.position import Position
from app.rules.stocks import ToColumns
from app.rules.targets import Place, Space
from app.teaching.steps import has_fans, pile_of, vacant


def marked(card: Card) -> Message:
    """Its name, in which `cards_in` finds this very card and not its twin."""
    return Value.of(card.name, card.name.id, {**card.name.args, "card": card})


def cards_in(*named: object) -> Cards:
    """The cards that these messages name, for a table to mark."""
    cards: list[Card] = []
    for part in named:
        if isinstance(part, Card):
            cards.append(part)
        elif isinstance(part, Message):
            cards += cards_in(*part.args.values())
        elif isinstance(part, list):
            cards += cards_in(*part)
    return tuple(dict.fromkeys(cards))


def card_words(game: Game, position: Position, card: Card) -> Message:
    """Such as "8 of spades", with its place if it is out of sight or has a twin in sight."""
    name, words = pile_of(position, card), marked(card)
    if name and not position.find_face_up(card):
        if name == STOCK:
            # Translators: This and the next six stand for a card in any sentence, in any case.
            # Brackets may serve best: "{card} (stock)".
            return _("{card} in the stock", card=words)
        words = _("face-down {card}", card=words)
    if not (name and _has_twin_in_sight(game, position, card)):
        return words
    match game.roles[name]:
        case Role.TABLEAU:
            return _("{card} in column {number}", card=words, number=_number(game, name))
        case Role.CELL:
            return _("{card} in cell {number}", card=words, number=_number(game, name))
        case Role.WASTE:
            return _("{card} in the waste", card=words)
        case Role.RESERVE:
            return _("{card} in the reserve", card=words)
        case Role.FOUNDATION:
            return _("{card} on the foundation", card=words)
    return words


def move_words(game: Game, position: Position, move: Move) -> Message:
    """A legal move as a noun: "a draw", "the 8 of spades in column 3 onto the 9 of hearts"."""
    if move is Turn.REDEAL:
        # Translators: A message with the context "move" is the {move}, {better} or {played} of
        # other sentences. Those may set it off with a colon or quotes, so that it needs no case.
        return pgettext("move", "a redeal")
    if isinstance(move, Turn):
        is_deal = isinstance(game.stock, ToColumns)
        return pgettext("move", "a deal") if is_deal else pgettext("move", "a draw")
    if isinstance(move, Pair):
        high, low = (card_words(game, position, card) for card in move)
        return pgettext("move", "the {high} with the {low}", high=high, low=low)
    shift = game.check(position, move).shifts[0]
    card = card_words(game, position, position.piles[shift.source].cards[-shift.cards])
    match game.roles[shift.target]:
        case Role.TABLEAU:
            return _to_tableau(game, position, card, shift.target)
        case Role.FOUNDATION if game.table.names_foundations:
            number = _number(game, shift.target)
            return pgettext("move", "the {card} to foundation {number}", card=card, number=number)
        case Role.FOUNDATION:
            return pgettext("move", "the {card} to a foundation", card=card)
        case Role.CELL:
            return pgettext("move", "the {card} to a free cell", card=card)
        case Role.RESERVE:
            return pgettext("move", "the {card} to the reserve", card=card)
        case Role.WASTE:
            return pgettext("move", "the {card} to the waste", card=card)
    return pgettext("move", "the {card} to the discards", card=card)


def _to_tableau(game: Game, position: Position, card: Message, target: str) -> Message:
    rule, number = game.targets[target], _number(game, target)
    if isinstance(rule, Place):
        if neighbour := position.top(rule.left_of(target) or target):
            host = marked(neighbour)
            return pgettext("move", "the {card} next to the {host}", card=card, host=host)
        number = 1 + [row[0] for row in game.table.rows].index(target)
    if game.table.rows or game.table.hands:
        return pgettext("move", "the {card} to row {number}", card=card, number=number)
    if isinstance(rule, Space):
        return pgettext("move", "the {card} to column {number}", card=card, number=number)
    if top := position.top(target):
        host = card_words(game, position, top)
        return pgettext("move", "the {card} onto the {host}", card=card, host=host)
    if has_fans(game):
        return pgettext("move", "the {card} to an empty fan", card=card)
    if len(vacant(game, position, Role.TABLEAU)) == 1:
        return pgettext("move", "the {card} to the empty column", card=card)
    return pgettext("move", "the {card} to empty column {number}", card=card, number=number)


def _number(game: Game, name: str) -> int:
    return game.table.names(game.roles[name]).index(name) + 1


def _has_twin_in_sight(game: Game, position: Position, card: Card) -> bool:
    if not game.table.pack.has_twins:
        return False
    # Of the other piles only the top card shows, and a finished suit is out of play.
    shown = (
        other
        for name, pile in position.piles.items()
        if name in game.sources
        for other in (pile.cards if game.roles[name] is Role.TABLEAU else pile.cards[-1:])
    )
    is_down = not position.find_face_up(card)
    return any(
        other != card and other.face == card.face and (is_down or position.find_face_up(other))
        for other in shown
    )
