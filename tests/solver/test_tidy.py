from app.rules.games import game_for
from app.rules.moves import Transfer, Turn, parse_move
from app.solver.budget import Budget
from app.solver.search import solve
from app.solver.tidy import tidied
from tests.solver.endgames import PATIENT


def tidy_win(name, seed):
    game = game_for(name)
    start = game.start(seed)
    return game, start, solve(game, start, PATIENT).moves


def test_a_wasted_trip_through_the_stock_is_cut():
    game, start, moves = tidy_win("klondike", "3")
    padded = (*[Turn.DRAW] * 24, Turn.REDEAL, *moves)
    assert len(tidied(game, start, padded, Budget(PATIENT))) <= len(moves)


def test_a_detour_through_another_cell_is_cut():
    game, start, moves = tidy_win("freecell", "1")
    index = next(i for i, move in enumerate(moves) if move.target == "c1")
    detour = Transfer(moves[index].card, "c4")
    padded = (*moves[:index], detour, *moves[index:])
    result = tidied(game, start, padded, Budget(PATIENT))
    assert len(result) <= len(moves)


def test_a_card_parked_and_fetched_back_later_stays_put():
    game = game_for("klondike")
    start = game.start("3")
    moves = solve(game, start, PATIENT).moves
    position = start
    for index, move in enumerate(moves):
        downs = game.card_plays(position, game.foundations)
        if downs and move is Turn.DRAW:
            down = downs[0].move
            padded = (*moves[:index], down, move, parse_move(f"{down.card}-f"), *moves[index + 1 :])
            break
        position = game.play(position, move)
    assert len(tidied(game, start, padded, Budget(PATIENT))) <= len(moves)
