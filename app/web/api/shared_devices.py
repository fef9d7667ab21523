"""Signing in with a club's card, and switching between the players of one device."""

from typing import Annotated

from pydantic import Field
from sqlalchemy import Connection

from app.accounts.shared_devices import switch_player, take_turn_at_device
from app.contests.clubs.cards import card_holder
from app.web.api.credentials import guessing
from app.web.api.models import Body, Text, api_router
from app.web.api.sessions import Session
from app.web.caller import Anybody, Asking
from app.web.limits import Rate

router = api_router("sessions")


class CardCode(Body):
    code: Text


class CardSession(Session):
    club_id: str


class Switch(Body):
    player_id: Annotated[int, Field(ge=1, lt=2**63)]


@router.post("/cards/redeem")
async def sign_in_by_card(caller: Anybody, body: CardCode) -> CardSession:
    """A card works again and again. A calling guest stays as they are, and can switch back."""
    caller.spend(Rate.ACCOUNTS)
    browser = await caller.browser()

    def redeem(connection: Connection) -> CardSession:
        player_id, club_id = card_holder(connection, body.code)
        token = take_turn_at_device(connection, player_id, browser)
        return CardSession(token=token, club_id=club_id)

    with guessing(caller):
        session = await caller.database.write(redeem)
    caller.remember(session.token)
    return session


@router.post("/sessions/switch")
async def switch_to_player(caller: Asking, body: Switch) -> Session:
    """To a guest who has played on this device since a card was first used on it."""
    await caller.known_player()
    caller.spend(Rate.ACCOUNTS)
    token = await caller.database.write(switch_player, body.player_id, await caller.browser())
    caller.remember(token)
    return Session(token=token)
