"""Following a winning line in a game with autoplay, which takes cards from under its feet."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from app.rules.autoplay import Autoplay, run_autoplay
from app.rules.cards import Card
from app.rules.errors import IllegalMove
from app.rules.game import Game
from app.rules.history import Entry
from app.rules.moves import Move, Transfer, Turn
from app.rules.piles import ANY_FOUNDATION
from app.rules.position import Position
from app.rules.stocks import ToWaste


class Stride(NamedTuple):
    move: Move
    automatic: tuple[Move, ...]
    position: Position

    def __str__(self) -> str:
        return str(Entry(self.move, self.automatic))


def follow(game: Game, start: Position, moves: Iterable[Move], autoplay: Autoplay) -> list[Stride]:
    """As far as the line can be followed.

    That is to its end, unless autoplay has taken an Ace from a waste that is drawn in threes.
    """
    follower, planned = _Follower(game, start, autoplay), start
    with suppress(IllegalMove):
        for move in moves:
            if game.is_won(follower.position):
                break
            follower.keep_up(planned, move)
            planned = game.play(planned, move)
    return follower.strides


def moves_in(strides: Iterable[Stride]) -> list[Move]:
    return [move for stride in strides for move in (stride.move, *stride.automatic)]


class _Follower:
    """Its position is the planned one, but for cards that have gone up early."""

    def __init__(self, game: Game, start: Position, autoplay: Autoplay) -> None:
        self.game, self.position, self.autoplay = game, start, autoplay
        self.strides: list[Stride] = []

    def keep_up(self, planned: Position, move: Move) -> None:
        if self.position.piles == planned.piles:
            self._play(move)
        elif isinstance(move, Transfer):
            self._transfer(planned, move)
        # A waste with fewer cards needs fewer draws, so those wait until a card is wanted.
        elif not (isinstance(move, Turn) and isinstance(self.game.stock, ToWaste)):
            self._play(move)

    def _transfer(self, planned: Position, move: Transfer) -> None:
        source, target, count, _ = self.game.check(planned, move).shifts[0]
        host = planned.top(target)
        if target in self.game.foundations or (host and self._is_up(host)):
            # Autoplay took the host only because what would lie on it can go up as well.
            for card in reversed(planned.piles[source].cards[-count:]):
                self._turn_stock_to(card)
                if not self._is_up(card):
                    self._play(Transfer(card, ANY_FOUNDATION))
        elif source in self.game.foundations:
            if move in self.game.legal_moves(self.position):
                self._play(move)
        else:
            self._turn_stock_to(move.card)
            if not self._is_up(move.card):
                self._play(move)

    def _turn_stock_to(self, card: Card) -> None:
        seen = set()
        while not (self._is_up(card) or self._can_lift(card)):
            turns, piles = self.game.stock_plays(self.position), tuple(self.position.piles.values())
            if not turns or piles in seen or not isinstance(self.game.stock, ToWaste):
                raise IllegalMove
            seen.add(piles)
            self._play(turns[0].move)

    def _play(self, move: Move) -> None:
        moved = self.game.play(self.position, move)
        self.position, automatic = run_autoplay(self.game, moved, self.autoplay)
        self.strides.append(Stride(move, tuple(automatic), self.position))

    def _is_up(self, card: Card) -> bool:
        return any(card in self.position.piles[name].cards for name in self.game.foundations)

    def _can_lift(self, card: Card) -> bool:
        try:
            self.game.pick_up(self.position, card)
        except IllegalMove:
            return False
        return True
