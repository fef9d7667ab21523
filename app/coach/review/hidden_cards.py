"""The faces of the cards that lay face down, for the review of a game whose deal is no secret."""

from pydantic import BaseModel, Field
from sqlalchemy import Connection

from app.coach.review.reviewer import reviewable_game
from app.play.log import log_of
from app.play.replay import retrace
from app.rules.position import Pile


class HiddenCards(BaseModel):
    piles: list[dict[str, list[str]]] = Field(
        description="For each version, the face-down cards of each pile from the bottom up. "
        "Only piles in which they differ from the version before."
    )


def hidden_cards(connection: Connection, game_id: str, viewer: int | None) -> HiddenCards:
    game = reviewable_game(connection, game_id, viewer)
    changes = []
    known: dict[str, list[str]] = {}
    for _, history, _ in retrace(game, log_of(connection, game)):
        now = {name: _face_down(pile) for name, pile in history.position.piles.items()}
        changes.append({name: cards for name, cards in now.items() if cards != known.get(name, [])})
        known = now
    return HiddenCards(piles=changes)


def _face_down(pile: Pile) -> list[str]:
    return (
        [card for index, card in enumerate(pile.cards) if pile.is_down(index)] if pile.down else []
    )
