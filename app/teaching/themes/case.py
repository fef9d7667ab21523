"""What a theme is tested on: a position, the move made there, and a better line."""

from functools import cached_property
from typing import NamedTuple

from app.messages import Message
from app.rules.cards import Card
from app.rules.game import Game
from app.rules.piles import WASTE, Role
from app.rules.position import Position
from app.rules.stocks import ToWaste
from app.teaching.steps import Step, pile_of
from app.teaching.words import card_words


class Block(NamedTuple):
    """A step of the better line that the move has made impossible, and the table by then."""

    step: Step
    position: Position


class Case:
    def __init__(self, game: Game, played: Step, better: list[Step], sees_all: bool) -> None:
        self.game, self.position, self.sees_all = game, played.before, sees_all
        self.played, self.better = played, better

    def name(self, card: Card) -> Message:
        return card_words(self.game, self.position, card)

    def knows(self, card: Card) -> bool:
        name = pile_of(self.position, card)
        if self.sees_all or not name:
            return self.sees_all
        index = self.position.piles[name].cards.index(card)
        return not self.position.unseen().get(name, 0) >> index & 1

    @cached_property
    def block(self) -> Block | None:
        """Where the better line first fails if it is played after the move, on any like places."""
        game, position = self.game, self.played.after
        if not self.played.cards or not game.order:
            return None
        for step in self.better:
            if not step.cards:
                # A waste with fewer cards needs fewer draws, so those wait until a card is wanted.
                turns = [] if isinstance(game.stock, ToWaste) else game.stock_plays(position)
                position = game.carry_out(position, turns[0]) if turns else position
            elif not _is_done(game, position, step):
                position = _turned_to(game, position, step.card)
                if like := self._like(position, step):
                    position = like.after
                elif not _has_gone_up(game, position, step):
                    return Block(step, position)
        return None

    def _like(self, position: Position, step: Step) -> Step | None:
        """The same move, or one that serves as well. A card that is only parked can go anywhere."""
        game, source = self.game, pile_of(position, step.card)
        if not source or source not in game.sources:
            return None
        role, is_parked = game.roles[step.target], step.fills_space or step.goes_to(Role.CELL)
        alike = [
            other
            for other in (Step.of(game, position, p) for p in game.card_plays(position, [source]))
            if other.card == step.card and (not other.host or self.knows(other.host))
            if is_parked or (other.goes_to(role) and bool(other.host) == bool(step.host))
        ]

        def distance(other: Step) -> tuple[bool, ...]:
            return not other.goes_to(role), other.host != step.host, other.target != step.target

        return min(alike, key=distance, default=None)


def _is_done(game: Game, position: Position, step: Step) -> bool:
    """Whether the step's card is where it would put it."""
    name = pile_of(position, step.card)
    if not name or not step.goes_to(game.roles[name]):
        return False
    cards = position.piles[name].cards
    under = cards[: cards.index(step.card)][-1:]
    return not step.goes_to(Role.TABLEAU) or under == ((step.host,) if step.host else ())


def _has_gone_up(game: Game, position: Position, step: Step) -> bool:
    """Then the line fails only where it builds on that card."""
    is_up = pile_of(position, step.card) in game.foundations
    return is_up and not step.comes_from(Role.FOUNDATION)


def _turned_to(game: Game, position: Position, card: Card) -> Position:
    """With this card on top of the waste, if turning the stock can bring it there."""
    if isinstance(game.stock, ToWaste) and card in game.stock.coming(position):
        while position.top(WASTE) != card and (turns := game.stock_plays(position)):
            position = game.carry_out(position, turns[0])
    return position
