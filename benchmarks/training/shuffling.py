"""Fresh deals for training, shuffled in compiled code. They are none of the numbered ones."""

from app.solver.engine.board import Board, size
from app.solver.jit import inner
from app.solver.player.learned.model import Model, random_below, swap_faces


@inner
def shuffle(model: Model, board: Board) -> None:
    """All but the cards that start the foundations."""
    tables, places, count = model.tables, model.scratch.places, 0
    for pile in range(tables.piles):
        for height in range(0 if tables.foundations >> pile & 1 else size(board, pile)):
            places[count] = tables.start[pile] + 1 + height
            swap_faces(board, places[count], places[random_below(model.scratch, count + 1)])
            count += 1
