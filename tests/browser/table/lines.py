"""Moves that lead to a kind of position."""

from app.rules.games import game_for
from app.rules.moves import parse_move
from app.rules.view import view_of
from tests.support.wins import known_win


def won_until(game_id, condition):
    """A seed, and its winning moves up to the first view that meets the condition."""
    seed, moves = known_win(game_id)
    game = game_for(game_id)
    position = game.start(seed)
    for made, move in enumerate(moves):
        if condition(view_of(game, position)):
            return seed, moves[:made]
        position = game.play(position, parse_move(move))
    raise AssertionError("the win never passes such a position")


def dead_end(game_id, seed):
    """Drawing wherever possible, and otherwise the first legal move, until the game is stuck."""
    game = game_for(game_id)
    position, moves = game.start(seed), []
    while not (view := view_of(game, position))["stuck"]:
        moves.append(view["legal"][-1])
        position = game.play(position, parse_move(moves[-1]))
    return moves
