"""Writing down a line of play, each move checked by the rules."""

from collections.abc import Callable, Iterable

from app.rules.cards import Card
from app.rules.game import Game
from app.rules.moves import Move, Transfer, Turn
from app.rules.piles import ANY_FOUNDATION, STOCK, WASTE
from app.rules.position import Position
from app.solver.outcome import Solution, Verdict


class Recorder:
    def __init__(self, game: Game, start: Position) -> None:
        self.game = game
        self.moves: list[Move] = []
        self.positions = [start]

    @property
    def position(self) -> Position:
        return self.positions[-1]

    def play(self, *moves: Move) -> None:
        for move in moves:
            self.positions.append(self.game.play(self.position, move))
            self.moves.append(move)

    def take_back(self) -> Move:
        self.positions.pop()
        return self.moves.pop()

    def pile_under(self, card: Card | None, names: Iterable[str]) -> str | None:
        """The first of these piles with this card on top; for None, the first empty one."""
        return next((name for name in names if self.position.top(name) == card), None)

    def move_onto(self, card: Card, host: Card | None, names: Iterable[str]) -> None:
        target = self.pile_under(host, names)
        assert target, f"No pile has {host} on top."
        self.play(Transfer(card, target))

    def turn_stock(self) -> None:
        self.play(Turn.DRAW if self.position.piles[STOCK].cards else Turn.REDEAL)

    def turn_stock_until(self, ready: Callable[[Position], bool]) -> None:
        # The rest of this pass and one more show all that the stock can offer.
        for _ in range(2 * self.position.size(STOCK, WASTE) + 2):
            if ready(self.position):
                return
            self.turn_stock()
        raise AssertionError("The stock never offers the card.")

    def send_up(self, cards: Iterable[Card]) -> None:
        """Send up as many of these as will go without any other move."""
        waiting = set(cards)
        while waiting and (card := self._next_up(waiting)):
            self.play(Transfer(card, ANY_FOUNDATION))
            waiting.remove(card)

    def _next_up(self, cards: set[Card]) -> Card | None:
        position = self.position
        tops = set(map(position.top, self.game.sources))
        ready = [card for card in cards if card in tops and self.is_wanted_home(card)]
        return min(ready, key=lambda card: ((card.rank - position.base) % 13, card), default=None)

    def is_wanted_home(self, card: Card) -> bool:
        name = self.game.foundation_for(self.position, card)
        return card in self.game.foundations[name].wants(self.position, name)

    def as_win(self) -> Solution:
        return Solution(Verdict.WINNABLE, tuple(self.moves))
