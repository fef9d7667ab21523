"""The computer's player, who goes only by what has been seen.

Hints, bots, levels and chances all ask it one of two things: to choose a line, or to estimate the
wins after some. Work is bounded by counts, never by the clock, and samples are seeded from what is
visible, so positions that look the same get the same answer. The declaration picks the player:

- `learned` plays any game that the engine can.
- `poker` plays a game whose rows are scored as hands.
- `plain` plays the rest, and all where numba is missing. It needs only the standard library.
"""

from collections.abc import Sequence
from functools import lru_cache

from app.rules.game import Game
from app.rules.moves import Move
from app.rules.position import Position
from app.solver.compiling import can_compile
from app.solver.engine import can_play
from app.solver.player.interface import Estimate, Player
from app.solver.player.plain import PlainPlayer
from app.solver.player.seen import as_seen
from app.solver.trained import trained


@lru_cache(8)
def player_for(game: Game) -> Player:
    if game.is_declared and game.table.hands and can_compile():
        from app.solver.player.poker import PokerPlayer

        return PokerPlayer(game)
    if can_play(game) and can_compile():
        from app.solver.player.learned.player import LearnedPlayer

        return LearnedPlayer(game, trained(game, "player"))
    return PlainPlayer(game)


def estimate_wins(
    game: Game,
    position: Position,
    line: Sequence[Move] = (),
    samples: int | None = None,
    as_dealt: bool = False,
) -> Estimate:
    """How the player fares after a line, of which only the last move may show a new card.

    Each sample is a shuffle of the unseen cards, and every line from a position meets the same
    ones. With `as_dealt` the cards stay as they lie, and the player slips now and then.
    """
    start = position if as_dealt else as_seen(position, game.table.pack)
    for move in line[:-1]:
        start = game.play(start, move)
        if start.unseen_count() != position.unseen_count():
            raise ValueError("Only the last move of a line may show a new card.")
    player = player_for(game)
    return player.estimate(start, line[-1] if line else None, samples or player.samples, as_dealt)
