"""Sentences about cards. Each is written whole, and carries the cards that it names."""

from typing import NamedTuple

from app.rules.cards import Card, Cards
from app.rules.game import Game
from app.rules.moves import Move, Pair, Turn
from app.rules.piles import STOCK, Role
from app.rules.position import Position
from app.rules.stocks import ToColumns
from app.rules.targets import Space
from app.teaching.steps import pile_of, vacant

_CARD_IN = {
    Role.TABLEAU: "the {card} in column {number}",
    Role.WASTE: "the {card} in the waste",
    Role.CELL: "the {card} in cell {number}",
    Role.RESERVE: "the {card} in the reserve",
    Role.FOUNDATION: "the {card} on the foundation",
}
_MOVE_TO = {
    Role.FOUNDATION: "{card} to a foundation",
    Role.CELL: "{card} to a free cell",
    Role.RESERVE: "{card} to the reserve",
    Role.WASTE: "{card} to the waste",
    Role.DISCARD: "{card} to the discards",
}


class Words(NamedTuple):
    text: str
    # Those that the text names, in its order, for a table to mark.
    cards: Cards = ()


def phrase(template: str, **named: Words | str | int) -> Words:
    texts = {name: part.text if isinstance(part, Words) else part for name, part in named.items()}
    used = sorted((template.find(f"{{{name}}}"), name) for name in named)
    parts = (named[name] for place, name in used if place >= 0)
    cards = (card for part in parts if isinstance(part, Words) for card in part.cards)
    return Words(template.format_map(texts), tuple(dict.fromkeys(cards)))


def say(template: str, **named: Words | str | int) -> Words:
    """A whole sentence. It may begin with an argument."""
    text, cards = phrase(template, **named)
    return Words(text[0].upper() + text[1:], cards)


def say_of(game: Game, position: Position, template: str, **named: Card | Words | int) -> Words:
    """The same, with cards named as they lie in the position that the reader looks at."""
    parts = {
        name: card_words(game, position, part) if isinstance(part, Card) else part
        for name, part in named.items()
    }
    return say(template, **parts)


def paragraph(*sentences: Words | None) -> Words:
    said = [sentence for sentence in sentences if sentence]
    cards = (card for sentence in said for card in sentence.cards)
    return Words(" ".join(sentence.text for sentence in said), tuple(dict.fromkeys(cards)))


def card_words(game: Game, position: Position, card: Card) -> Words:
    """Such as "the 8 of spades", with its place if it is out of sight or has a twin in sight."""
    name, number = pile_of(position, card), 0
    template = "the {card}"
    if name == STOCK and not position.find_face_up(card):
        template = "the {card} in the stock"
    elif name:
        role = game.roles[name]
        number = game.table.names(role).index(name) + 1
        if _has_twin_in_sight(game, position, card):
            template = _CARD_IN.get(role, template)
        if not position.find_face_up(card):
            template = template.replace("{card}", "face-down {card}")
    return phrase(template, card=Words(card.name, (card,)), number=number)


def move_words(game: Game, position: Position, move: Move) -> Words:
    """A legal move as a noun: "a draw", "the 8 of spades in column 3 onto the 9 of hearts"."""
    if isinstance(move, Turn):
        if move is Turn.REDEAL:
            return Words("a redeal")
        return Words("a deal" if isinstance(game.stock, ToColumns) else "a draw")
    if isinstance(move, Pair):
        high, low = (card_words(game, position, card) for card in move)
        return phrase("{high} with {low}", high=high, low=low)
    play = game.check(position, move)
    source, target, count, _ = play.shifts[0]
    card = card_words(game, position, position.piles[source].cards[-count])
    if (role := game.roles[target]) is not Role.TABLEAU:
        return phrase(_MOVE_TO[role], card=card)
    number = game.table.tableau.names.index(target) + 1
    if isinstance(game.targets[target], Space):
        return phrase("{card} to row {number}", card=card, number=number)
    if host := position.top(target):
        return phrase("{card} onto {host}", card=card, host=card_words(game, position, host))
    if len(vacant(game, position, Role.TABLEAU)) == 1:
        return phrase("{card} to the empty column", card=card)
    return phrase("{card} to empty column {number}", card=card, number=number)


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
