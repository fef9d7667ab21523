"""Fresh deals for training, shuffled in compiled code. They are none of the numbered ones."""

from app.rules.cards import ACE, OF_RANK
from app.rules.game import Game
from app.rules.table import BaseCard, Sink
from app.solver.engine.board import Board, size
from app.solver.engine.tables import DOWN, face_of
from app.solver.jit import inner
from app.solver.player.learned.model import Model, random_below, shuffle_redeals, swap_faces


def placed_faces(game: Game) -> int:
    """Those that the deal lays by a rule and not by chance. A board's base rank is its Ace."""
    ranks = [step.rank for step in game.table.deal if isinstance(step, Sink)]
    ranks += [ACE for step in game.table.deal if isinstance(step, BaseCard) and step.stays]
    return sum(1 << face_of(card) for rank in ranks for card in OF_RANK[rank])


@inner
def shuffle(model: Model, board: Board, placed: int) -> None:
    """All but those faces, and the cards that are out of play."""
    tables, places, count = model.tables, model.scratch.places, 0
    for pile in range(tables.piles):
        for height in range(0 if model.relations.gone >> pile & 1 else size(board, pile)):
            places[count] = tables.start[pile] + 1 + height
            if not placed >> (size(board, places[count]) & DOWN - 1) & 1:
                swap_faces(board, places[count], places[random_below(model.scratch, count + 1)])
                count += 1
    shuffle_redeals(model, board)
