"""Positions that show what a game is like. They are played by its rules, from fixed deals."""

from collections.abc import Iterator
from typing import NamedTuple

from app.rules.cards import Card
from app.rules.game import Game
from app.rules.moves import Pair, Play, Transfer, Turn
from app.rules.piles import Role
from app.rules.position import Position

_SEEDS = [str(seed) for seed in range(2024, 2036)]
# A game that starts with a nearly bare table is shown once this many cards have left the stock.
_CARDS_IN_PLAY = 16


class SampleMove(NamedTuple):
    position: Position
    play: Play
    card: Card
    # The card that it goes on, or leaves with. None if it goes to an empty pile.
    other: Card | None
    source: str
    target: str


def sample_position(rules: Game, seed: str = _SEEDS[0]) -> Position:
    position = rules.start(seed)
    in_play = [name for name, role in rules.roles.items() if role is not Role.STOCK]
    for turn in range(_CARDS_IN_PLAY):
        dealt = position.size(*in_play)
        moves = [play.move for play in rules.plays(position)]
        if dealt >= _CARDS_IN_PLAY or not moves:
            break
        move = Turn.DRAW if Turn.DRAW in moves else moves[turn % len(moves)]
        position = rules.play(position, move)
    return position


def sample_moves(rules: Game) -> Iterator[SampleMove]:
    """Every move of a card in a dozen sample positions."""
    for position in (sample_position(rules, seed) for seed in _SEEDS):
        for play in rules.plays(position):
            move, first = play.move, play.shifts[0] if play.shifts else None
            if first and isinstance(move, Transfer):
                host = position.top(first.target)
                yield SampleMove(position, play, move.card, host, first.source, first.target)
            elif isinstance(move, Pair):
                source, target = (rules.pick_up(position, card)[0] for card in move)
                yield SampleMove(position, play, move.high, move.low, source, target)
