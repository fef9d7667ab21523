"""What a theme is tested on: a position, the move made there, and a better line."""

from functools import cached_property
from typing import NamedTuple

from app.rules.cards import Card
from app.rules.game import Game
from app.rules.moves import Turn
from app.rules.piles import WASTE, Role
from app.rules.position import Position
from app.rules.stocks import ToWaste
from app.teaching.steps import Step, pile_of, steps_from
from app.teaching.words import Words, card_words, say


class Block(NamedTuple):
    """A step of the better line that the move has made impossible, and the table by then."""

    step: Step
    position: Position


class Case:
    def __init__(self, game: Game, played: Step, better: list[Step], sees_all: bool) -> None:
        self.game, self.position, self.sees_all = game, played.before, sees_all
        self.played, self.better = played, better

    def say(self, template: str, **named: Card | Words | int) -> Words:
        """Cards are named as they lie in the position, which is what the reader looks at."""
        parts = {
            name: card_words(self.game, self.position, part) if isinstance(part, Card) else part
            for name, part in named.items()
        }
        return say(template, **parts)

    @cached_property
    def block(self) -> Block | None:
        """Where the better line first fails if it is played after the move, on any like places."""
        if not self.played.cards:
            return None
        position = self.played.after
        for step in self.better:
            followed = self._follow(position, step)
            if followed is None:
                return Block(step, position)
            position = followed
        return None

    def _follow(self, position: Position, step: Step) -> Position | None:
        game = self.game
        if isinstance(step.move, Turn):
            # A waste with fewer cards needs fewer draws, so those wait until a card is wanted.
            if isinstance(game.stock, ToWaste) and game.order:
                return position
            turns = game.stock_plays(position)
            return game.carry_out(position, turns[0]) if turns else None
        if _is_done(game, position, step):
            return position
        if step.source == WASTE and game.order:
            position = _turned_to(game, position, step.card)
        alike = [
            other
            for other in steps_from(game, position)
            if other.cards == step.cards and other.goes_to(game.roles[step.target])
            if bool(other.host) == bool(step.host)
        ]
        alike.sort(key=lambda other: (other.host != step.host, other.target != step.target))
        return alike[0].after if alike else None


def _is_done(game: Game, position: Position, step: Step) -> bool:
    """Whether the step's cards are where it would put them."""
    role = game.roles[step.target]
    for card in step.cards:
        name = pile_of(position, card)
        if not name or game.roles[name] is not role:
            return False
        cards = position.piles[name].cards
        under = cards[: cards.index(card)][-1:]
        if role is Role.TABLEAU and under != ((step.host,) if step.host else ()):
            return False
    return True


def _turned_to(game: Game, position: Position, card: Card) -> Position:
    """With this card on top of the waste, if turning the stock can bring it there."""
    if isinstance(game.stock, ToWaste) and card in game.stock.coming(position):
        while position.top(WASTE) != card and (turns := game.stock_plays(position)):
            position = game.carry_out(position, turns[0])
    return position
