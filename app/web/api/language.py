"""Choosing a language, which somebody who is no player yet can do too."""

from pydantic import Field

from app.players.preferences import LanguageCode, Preferences, change_preferences
from app.web.api.models import Body, api_router
from app.web.caller import Anybody
from app.web.cookies import set_language_cookie

router = api_router("account")


class Choice(Body):
    language: LanguageCode | None = Field(description="Null to follow the browser.")


@router.put("/language", status_code=204)
async def choose_language(caller: Anybody, body: Choice) -> None:
    """Sets a player's `language`. For anybody else it sets a cookie, and makes no guest."""
    if player := await caller.player():
        choice = Preferences(language=body.language)
        await caller.database.write(change_preferences, player.id, choice)
    set_language_cookie(caller.request, None if player else body.language)
