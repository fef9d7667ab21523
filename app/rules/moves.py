"""Moves, and their text."""

import re
from enum import StrEnum
from typing import NamedTuple

from app.messages import _, one_of
from app.rules.cards import Card, find_card, plain_upper
from app.rules.errors import MalformedMove, quoted
from app.rules.piles import Role, role_of


class Transfer(NamedTuple):
    """A card, with all that lies on it, to a pile; `f` is whichever foundation takes it."""

    card: Card
    target: str

    @property
    def goes_up(self) -> bool:
        """Whether it goes to a foundation, which the move may name: `7H-f2`."""
        return role_of(self.target) is Role.FOUNDATION

    def __str__(self) -> str:
        return self.card + "-" + self.target


class Pair(NamedTuple):
    high: Card
    low: Card

    def __str__(self) -> str:
        return f"{self.high}+{self.low}"

    @classmethod
    def of(cls, one: Card, other: Card) -> "Pair":
        return cls(one, other) if one.rank >= other.rank else cls(other, one)


class Turn(StrEnum):
    DRAW = "draw"
    REDEAL = "redeal"


class Command(StrEnum):
    """What a player can ask of a game besides a move of the cards."""

    UNDO = "undo"
    REDO = "redo"
    RESIGN = "resign"
    FINISH = "finish"


Move = Transfer | Pair | Turn
Action = Move | Command


class Shift(NamedTuple):
    """Cards going from the top of one pile to another; `turned` reverses their order."""

    source: str
    target: str
    cards: int = 1
    turned: bool = False


class Play(NamedTuple):
    """A move found legal in some position, with what it does there."""

    move: Move
    shifts: tuple[Shift, ...]


_WORDS: dict[str, Action] = {word.upper(): word for word in Turn}
_WORDS |= {word.upper(): word for word in Command}
_CARD_MOVE = re.compile(r"(\w{2,4}) ?([-+]) ?(\w{1,4})")
_PILE = re.compile(r"[fswx]|[tcrf][1-9][0-9]?")
_EXAMPLES = one_of(["7H-t3", "7H-f", "7H+6S", *map(str, (*Turn, *Command))])


def parse_action(text: str) -> Action:
    """
    >>> [str(parse_action(text)) for text in ("10h-T3", "6♠+7♥", "7h2-f", "Draw", "undo")]
    ['TH-t3', '7H+6S', '7H2-f', 'draw', 'undo']
    """
    plain = plain_upper(text)
    if plain in _WORDS:
        return _WORDS[plain]
    match = _CARD_MOVE.fullmatch(plain)
    card = find_card(match[1]) if match else None
    if match and card:
        if match[2] == "+" and (other := find_card(match[3])):
            return Pair.of(card, other)
        target = match[3].lower()
        if match[2] == "-" and _PILE.fullmatch(target):
            return Transfer(card, target)
    raise MalformedMove(
        _(
            "{text} is not a move. Moves look like {examples}.",
            text=quoted(text),
            examples=_EXAMPLES,
        )
    )


def parse_move(text: str) -> Move:
    action = parse_action(text)
    if isinstance(action, Command):
        raise MalformedMove(_("{text} is not a move of the cards.", text=quoted(text)))
    return action
