"""Writing down a line of play, each move checked by the rules."""

from collections.abc import Iterable

from app.rules.cards import Card
from app.rules.game import Game
from app.rules.moves import Move, Transfer, Turn
from app.rules.piles import ANY_FOUNDATION, STOCK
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

    def turn_stock(self) -> None:
        self.play(Turn.DRAW if self.position.piles[STOCK].cards else Turn.REDEAL)

    def send_up(self, cards: Iterable[Card]) -> None:
        """Send up as many of these as will go without any other move, lowest first."""
        waiting = sorted(cards, key=lambda card: ((card.rank - self.position.base) % 13, card))
        while card := next(filter(self._can_go_up, waiting), None):
            self.play(Transfer(card, ANY_FOUNDATION))
            waiting.remove(card)

    def _can_go_up(self, card: Card) -> bool:
        return card in map(self.position.top, self.game.sources) and self.is_wanted_home(card)

    def is_wanted_home(self, card: Card) -> bool:
        name = self.game.foundation_for(self.position, card)
        return card in self.game.foundations[name].wants(self.position, name)

    def as_win(self) -> Solution:
        return Solution(Verdict.WINNABLE, tuple(self.moves))
