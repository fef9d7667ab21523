"""A hint's words: one short reason, and more for one who asks why.

They rest on the rules, the position and the line, however that was chosen.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from app.messages import _, sentences
from app.rules.cards import Cards
from app.rules.game import Game
from app.rules.moves import Move
from app.rules.position import Position
from app.teaching.hints.alternatives import CanWin, obvious_other, why_not
from app.teaching.hints.reasons import outlook, reason_for
from app.teaching.steps import walk
from app.teaching.words import cards_in

NO_USEFUL_MOVE = _("No useful move is left.")
GAME_OVER = _("The game is over.")


class Hint(NamedTuple):
    move: Move | None
    reason: str
    # The rest of the line that the move belongs to. Hand it back with the next request.
    plan: tuple[Move, ...] = ()
    # Where the line leads, and why not the obvious other move. It may be empty.
    why: str = ""
    # Those that `reason` and `why` name.
    cards: Cards = ()

    def shown(self) -> dict[str, Any]:
        """What a table is sent."""
        move = None if self.move is None else str(self.move)
        return {"move": move, "reason": self.reason, "why": self.why, "cards": list(self.cards)}


def hint_from(
    game: Game,
    position: Position,
    line: Sequence[Move],
    can_win: CanWin = lambda position: None,
    sees_all: bool = False,
) -> Hint:
    """The first move of a legal line. Unless it `sees_all`, no word rests on an unseen card."""
    if not line:
        return Hint(None, GAME_OVER if game.is_over(position) else NO_USEFUL_MOVE)
    steps = list(walk(game, position, line, sees_all))
    wins = game.is_won(steps[-1].after) and (sees_all or not steps[-1].shows_a_card)
    other = obvious_other(game, steps)
    reason = reason_for(game, steps, other, wins, sees_all)
    why = sentences(
        outlook(game, steps, wins),
        why_not(game, steps, other, can_win if wins else None, sees_all) if other else None,
    )
    return Hint(line[0], reason, tuple(line[1:]), why, cards_in(reason, why))
