"""Moves that leave out which copy of a card they mean."""

from collections.abc import Callable

from app.messages import _, one_of
from app.rules.cards import TWINS
from app.rules.errors import IllegalMove
from app.rules.moves import Play, Transfer
from app.rules.position import Position


def check_either_twin(
    position: Position, move: Transfer, check: Callable[[Position, Transfer], Play]
) -> Play:
    """The play of the one twin that can make this move."""
    places = {twin: place for twin in TWINS[move.card] if (place := position.find_face_up(twin))}
    # Should none move, the twin nearest the top of its pile is likeliest to have been meant.
    in_sight = sorted(places, key=lambda twin: position.size(places[twin][0]) - places[twin][1])
    plays, refusals = [], []
    for twin in in_sight or [move.card]:
        try:
            plays.append(check(position, move._replace(card=twin)))
        except IllegalMove as refusal:
            refusals.append(refusal)
    if len(plays) > 1:
        moves = one_of(sorted(str(play.move) for play in plays))
        raise IllegalMove(
            _(
                "More than one {card} can make that move. Write {moves}.",
                card=move.card,
                moves=moves,
            )
        )
    if not plays:
        raise refusals[0]
    return plays[0]
