"""Clubs, for their organisers. Other members get 403, and everybody else 404."""

import asyncio
from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints

from app.contests.clubs import cards, members, organising, rounds
from app.contests.clubs.club import games_column
from app.contests.clubs.name_list import read_names
from app.contests.clubs.organising import LONGEST_CLUB_NAME, MOST_DEALS, USUAL_DEALS
from app.contests.clubs.presenting import Club
from app.errors import Forbidden
from app.levels import Level
from app.messages import _
from app.players.codes import in_groups
from app.players.names import clean_name
from app.web.api.clubs import Number, club_for
from app.web.api.models import Body, Text, Variant, api_router
from app.web.caller import Asking, Caller
from app.web.limits import Rate
from app.web.qr import QrCode, qr_code

router = api_router("clubs")
Games = Annotated[list[Variant], Field(min_length=1, max_length=MOST_DEALS)]
Deals = Annotated[int, Field(ge=1, le=MOST_DEALS, strict=True)]
Id = Annotated[int, Field(ge=1, lt=2**31, strict=True)]


class NewClub(Body):
    name: Text
    games: Games = Field(description="They take turns, from one round into the next.")
    level: Level | None = Field(default=None, description="By default, any winnable deal.")
    deals: Deals = USUAL_DEALS


class ClubChange(Body):
    """What is left out stays as it is."""

    name: Text | None = None
    games: Games | None = None
    level: Level | None = None
    deals: Deals | None = None
    closed: bool | None = Field(default=None, description="To new members.")


class RoundToEnd(Body):
    number: Id | None = Field(default=None, description="If that round is over, nothing is done.")


class NameList(Body):
    names: Annotated[str, StringConstraints(max_length=5000)] = Field(description="One a line.")


class Nickname(Body):
    nickname: Text


class Heir(Body):
    member_id: Id


class CardsWanted(Body):
    member_id: Id | None = Field(default=None, description="By default, all who have a card.")


class Card(BaseModel):
    member_id: int
    name: str
    code: str = Field(description="Shown once.")
    url: str
    qr: QrCode


class Cards(BaseModel):
    cards: list[Card]


@router.post("/clubs", status_code=201)
async def open_club(caller: Asking, body: NewClub) -> Club:
    """The caller, who needs an account, is its organiser."""
    variants, player = [each.rules for each in body.games], await caller.known_player()
    if player.is_guest:
        raise Forbidden(
            "no_account", _("An organiser needs an account. Choose a name and a password.")
        )
    caller.spend(Rate.CLUBS)
    await caller.check_quota(members.check_club_count)
    terms = (body.name, variants, body.level, body.deals)
    return await club_for(caller, await caller.database.write(organising.open_club, player, *terms))


@router.patch("/clubs/{club_id}")
async def change_club(caller: Asking, club_id: str, body: ClubChange) -> Club:
    """New games, level or number of deals hold at once, for the deals that nobody has begun."""
    columns = body.model_dump(mode="json", include={"deals", "closed"}, exclude_none=True)
    columns |= body.model_dump(mode="json", include={"level"}, exclude_unset=True)
    if body.name is not None:
        columns["name"] = clean_name(body.name, LONGEST_CLUB_NAME)
    if body.games:
        columns["games"] = games_column([each.rules for each in body.games])
    await caller.database.write(organising.change_club, club_id, await caller.id(), columns)
    return await club_for(caller, club_id)


@router.delete("/clubs/{club_id}", status_code=204)
async def delete_club(caller: Asking, club_id: str) -> None:
    """With its rounds and cards. Its members keep their games."""
    await caller.database.write(organising.delete_club, club_id, await caller.id())


@router.post("/clubs/{club_id}/rounds")
async def end_round(caller: Asking, club_id: str, body: RoundToEnd | None = None) -> Club:
    """Ends the open round, with its games as they stand, and opens the next."""
    caller.spend(Rate.CLUBS)
    number = body.number if body else None
    await caller.database.write(rounds.end_round, club_id, await caller.id(), number)
    return await club_for(caller, club_id)


@router.post("/clubs/{club_id}/code")
async def replace_invitation(caller: Asking, club_id: str) -> Club:
    """The earlier code and link stop working."""
    await caller.database.write(organising.replace_invitation, club_id, await caller.id())
    return await club_for(caller, club_id)


@router.post("/clubs/{club_id}/organiser")
async def hand_over(caller: Asking, club_id: str, body: Heir) -> Club:
    """To a member with an account. The caller stays a member."""
    await caller.database.write(organising.hand_over, club_id, await caller.id(), body.member_id)
    return await club_for(caller, club_id)


@router.post("/clubs/{club_id}/members", status_code=201)
async def make_members(caller: Asking, club_id: str, body: NameList) -> Cards:
    """A new guest for each name, with a card that signs them in. All are made, or none."""
    names = read_names(body.names)
    caller.spend(Rate.GUESTS, min(len(names), members.MOST_MEMBERS))
    issued = await caller.database.write(cards.make_members, club_id, await caller.id(), names)
    return await _printable(caller, issued)


@router.patch("/clubs/{club_id}/members/{member_id}")
async def rename_member(caller: Asking, club_id: str, member_id: Number, body: Nickname) -> Club:
    organiser = await caller.id()
    await caller.database.write(members.rename_member, club_id, organiser, member_id, body.nickname)
    return await club_for(caller, club_id)


@router.post("/clubs/{club_id}/cards", status_code=201)
async def replace_cards(caller: Asking, club_id: str, body: CardsWanted | None = None) -> Cards:
    """The earlier ones stop working, and their players' devices are signed out."""
    member_id = body.member_id if body else None
    caller.spend(Rate.CLUBS, 1 if member_id else members.MOST_MEMBERS)
    issued = await caller.database.write(cards.replace_cards, club_id, await caller.id(), member_id)
    return await _printable(caller, issued)


async def _printable(caller: Caller, issued: Sequence[cards.Issued]) -> Cards:
    site = caller.site.url

    def card(member_id: int, name: str, code: str) -> Card:
        # After the #, the code reaches no proxy's log.
        url = f"{site}/card#{code}"
        return Card(member_id=member_id, name=name, code=in_groups(code), url=url, qr=qr_code(url))

    return await asyncio.to_thread(lambda: Cards(cards=[card(*each) for each in issued]))
