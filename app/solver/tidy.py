"""Making a winning line fit for a person to follow, with nothing but the rules."""

from collections.abc import Hashable, Sequence

from app.rules.errors import IllegalMove
from app.rules.game import Game
from app.rules.moves import Move, Transfer, Turn
from app.rules.piles import Role
from app.rules.position import Position
from app.solver.budget import Budget

# Moves tried while tidying one line: some tens of milliseconds.
_MOST_TRIES = 4000


def tidied(game: Game, start: Position, moves: Sequence[Move], budget: Budget) -> tuple[Move, ...]:
    """The line without its circles, and without any move that the rest can do without."""
    draft = _Draft(game, start, moves)
    index = len(draft.moves)
    # From the end, since a move is often needed only by a later one that is itself needless.
    while index > 0 and draft.tries < _MOST_TRIES and not budget.is_late:
        index = min(index, len(draft.moves)) - 1
        if _may_be_needless(game, draft.moves[index]):
            draft.try_without(index)
    return tuple(draft.moves)


def _may_be_needless(game: Game, move: Move) -> bool:
    if isinstance(move, Transfer):
        if move.goes_up:
            return any(name in game.sources for name in game.foundations)
        return game.roles[move.target] in (Role.TABLEAU, Role.CELL, Role.RESERVE)
    return move is Turn.REDEAL and game.stock.gathers_tableau


class _Draft:
    """A winning line, with the position before each move and after the last."""

    def __init__(self, game: Game, start: Position, moves: Sequence[Move]) -> None:
        self.game = game
        self.tries = 0
        self.moves: list[Move] = []
        self.positions = [start]
        places: dict[Hashable, int] = {self._exactly(start): 0}
        for move in moves:
            after = game.play(self.positions[-1], move)
            self.moves.append(move)
            self.positions.append(after)
            place = places.setdefault(self._exactly(after), len(self.moves))
            del self.moves[place:], self.positions[place + 1 :]
            while len(places) > place + 1:
                places.popitem()

    @staticmethod
    def _exactly(position: Position) -> Hashable:
        return (*position.piles.values(), len(position.shuffles))

    def try_without(self, index: int) -> None:
        """Drop a move, and with it any later one that only takes its card back, if that wins."""
        dropped = self.moves[index]
        moves, positions = self.moves[:index], self.positions[: index + 1]
        for later in range(index + 1, len(self.moves)):
            move = self.moves[later]
            self.tries += 1
            try:
                positions.append(self.game.play(positions[-1], move))
                moves.append(move)
            except IllegalMove:
                if not _same_card(move, dropped):
                    return
            if self._exactly(positions[-1]) == self._exactly(self.positions[later + 1]):
                self.moves = moves + self.moves[later + 1 :]
                self.positions = positions + self.positions[later + 2 :]
                return
            if self.game.is_won(positions[-1]):
                self.moves, self.positions = moves, positions
                return


def _same_card(one: Move, other: Move) -> bool:
    return isinstance(one, Transfer) and isinstance(other, Transfer) and one.card == other.card
