from app.rules.games import GAMES, game_for
from app.web.pages.layouts import board_setup

# Of games that are played on the very same board, such as Yukon and Russian, the first.
_BY_BOARD = {repr(board_setup(game_for(game))): game for game in reversed(GAMES)}
ONE_FOR_EACH_BOARD = [game for game in GAMES if game in _BY_BOARD.values()]
