"""The games that there are."""

from pydantic import BaseModel

from app.message_field import MessageText
from app.rules.games import GAMES
from app.web.api.models import api_router

router = api_router("rules")


class GameKind(BaseModel):
    id: str
    name: MessageText
    options: dict[str, list[str]]


class Catalogue(BaseModel):
    games: list[GameKind]


@router.get("/rules")
async def list_rules() -> Catalogue:
    """Every game, with the values of each option. The first value is the default."""
    return Catalogue(
        games=[
            GameKind(
                id=kind.id,
                name=kind.name,
                options={option.name: list(option.values) for option in kind.known_options},
            )
            for kind in GAMES.values()
        ]
    )
