"""A line of moves, played out so that it can be talked about."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from app.rules.cards import Card, Cards
from app.rules.game import Game
from app.rules.moves import Move, Pair, Play, Turn
from app.rules.piles import STOCK, WASTE, Role, role_of
from app.rules.position import Position
from app.rules.stocks import Gathering, ToWaste
from app.rules.table import Packets


class Step(NamedTuple):
    before: Position
    play: Play
    after: Position

    @classmethod
    def of(cls, game: Game, position: Position, play: Play) -> "Step":
        return cls(position, play, game.carry_out(position, play))

    @property
    def move(self) -> Move:
        return self.play.move

    @property
    def cards(self) -> Cards:
        return cards_of(self.move)

    @property
    def card(self) -> Card:
        """Of a move that is no turn of the stock."""
        return self.cards[0]

    @property
    def source(self) -> str:
        return self.play.shifts[0].source

    @property
    def target(self) -> str:
        return self.play.shifts[0].target

    def goes_to(self, role: Role) -> bool:
        return bool(self.cards) and role_of(self.target) is role

    def comes_from(self, role: Role) -> bool:
        return bool(self.cards) and role_of(self.source) is role

    @property
    def host(self) -> Card | None:
        """The card of the tableau that it is put on."""
        return self.before.top(self.target) if self.goes_to(Role.TABLEAU) else None

    @property
    def bared(self) -> Card | None:
        """The face-up card of the tableau that it lay on."""
        if not self.comes_from(Role.TABLEAU):
            return None
        left = self.before.piles[self.source].without_top(self.play.shifts[0].cards)
        return left.cards[-1] if len(left.cards) > left.down.bit_length() else None

    @property
    def fills_space(self) -> bool:
        return self.goes_to(Role.TABLEAU) and not self.host

    @property
    def empties_column(self) -> bool:
        is_gone = self.comes_from(Role.TABLEAU) and not self.after.size(self.source)
        return is_gone and not self.fills_space

    @property
    def turned_up(self) -> list[str]:
        """The piles, other than the stock, in which it turns a card face up."""
        return [
            name
            for name, pile in self.before.piles.items()
            if pile.down and name != STOCK and self.after.piles[name].down != pile.down
        ]

    @property
    def clears(self) -> bool:
        """Whether it takes a card out of play."""
        return any(map(self.goes_to, (Role.FOUNDATION, Role.WASTE, Role.DISCARD)))

    @property
    def gains(self) -> bool:
        return self.clears or bool(self.turned_up)

    @property
    def shows_a_card(self) -> bool:
        return self.after.unseen_count() < self.before.unseen_count()


def step_of(game: Game, position: Position, move: Move) -> Step:
    return Step.of(game, position, game.check(position, move))


def steps_from(game: Game, position: Position) -> list[Step]:
    """Every legal move of a card."""
    return [Step.of(game, position, play) for play in game.card_plays(position, game.sources)]


def walk(game: Game, position: Position, moves: Iterable[Move], sees_all: bool) -> Iterator[Step]:
    """To one who does not see all, a line ends with the move that shows a new card."""
    for move in moves:
        yield (step := step_of(game, position, move))
        if not sees_all and step.shows_a_card:
            return
        position = step.after


def up_to_shuffle(steps: Iterable[Step]) -> Iterator[Step]:
    """What a line does after a shuffle says nothing of how the cards lie now."""
    for step in steps:
        yield step
        if step.after.shuffles != step.before.shuffles:
            return


def is_still_there(game: Game, first: Step, other: Step) -> bool:
    """Whether the other move is legal after the first, whichever cards that shows."""
    used = (name for shift in other.play.shifts for name in shift[:2])
    changed = (name for name in used if first.after.piles[name] != first.before.piles[name])
    if first.shows_a_card and any(name not in game.foundations for name in changed):
        return False
    return other.move in game.legal_moves(first.after)


def comes_round_again(game: Game, first: Step, other: Step) -> bool:
    """Whether the waste's card that a turn of the stock passes over will be offered again."""
    stock = game.stock
    if not isinstance(stock, ToWaste) or stock.passes is not None or game.table.forced:
        return False
    return not first.cards and other.source == WASTE and other.card in stock.coming(first.after)


def cards_of(move: Move) -> Cards:
    if isinstance(move, Turn):
        return ()
    return tuple(move) if isinstance(move, Pair) else (move.card,)


def pile_of(position: Position, card: Card) -> str | None:
    return next((name for name, pile in position.piles.items() if card in pile.cards), None)


def free_cards(game: Game, position: Position) -> set[Card]:
    """The cards that can be picked up."""
    return {
        card
        for name, source in game.sources.items()
        if (reach := source.reach(position, name))
        for card in position.piles[name].cards[-reach:]
    }


def has_fans(game: Game) -> bool:
    is_in_packets = any(isinstance(step, Packets) for step in game.table.deal)
    return is_in_packets and not isinstance(game.stock, Gathering)


def vacant(game: Game, position: Position, role: Role) -> list[str]:
    return [name for name in game.table.names(role) if not position.size(name)]
