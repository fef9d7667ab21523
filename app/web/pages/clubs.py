"""Clubs: a player's, one club with its rounds, and the ways in."""

from fastapi import Response
from fastapi.responses import HTMLResponse, RedirectResponse

from app import clock
from app.contests.clubs.club import member_in
from app.contests.clubs.members import MOST_MEMBERS, inviting_club
from app.contests.clubs.organising import LONGEST_CLUB_NAME, MOST_DEALS, USUAL_DEALS
from app.errors import NotFound
from app.players.codes import in_groups
from app.players.names import LONGEST_NAME
from app.web.api.clubs import Before, Number, club_for, clubs_of
from app.web.api.credentials import guessing
from app.web.caller import Anybody, Asking
from app.web.jinja import environment
from app.web.pages.page import page, page_router
from app.web.qr import qr_code

router = page_router()
environment().globals.update(
    CLUB_LIMITS={
        "name": LONGEST_CLUB_NAME,
        "nickname": LONGEST_NAME,
        "members": MOST_MEMBERS,
        "usual_deals": USUAL_DEALS,
        "deals": MOST_DEALS,
        "deal_choices": {number: number for number in range(1, MOST_DEALS + 1)},
    }
)
environment().filters.update(moment=clock.moment)


@router.get("/clubs")
async def club_list(caller: Anybody) -> HTMLResponse:
    return await page(caller, "clubs/index.html", clubs=await clubs_of(caller))


@router.get("/clubs/join/{code}")
async def invitation(caller: Anybody, code: str) -> Response:
    with guessing(caller):
        club = await caller.database.read(inviting_club, code)
    if await caller.database.read(member_in, club.id, await caller.id()):
        return RedirectResponse(f"/clubs/{club.id}", 303)
    return await page(caller, "clubs/join.html", name=club.name, code=club.code, closed=club.closed)


@router.get("/card")
async def card(caller: Anybody) -> HTMLResponse:
    return await page(caller, "clubs/card.html")


@router.get("/clubs/{club_id}")
async def club_page(caller: Asking, club_id: str) -> HTMLResponse:
    club = await club_for(caller, club_id, past=1)
    return await page(caller, "clubs/club.html", club=club, zone=clock.zone_name())


@router.get("/clubs/{club_id}/rounds")
async def past_rounds(caller: Asking, club_id: str, before: Before = None) -> HTMLResponse:
    club = await club_for(caller, club_id, before=before)
    return await page(caller, "clubs/rounds.html", club=club)


@router.get("/clubs/{club_id}/rounds/{number}")
async def past_round(caller: Asking, club_id: str, number: Number) -> HTMLResponse:
    club = await club_for(caller, club_id, before=number + 1, past=1)
    if [round.number for round in club.past] != [number]:
        raise NotFound("round")
    return await page(caller, "clubs/round.html", club=club, round=club.past[0])


@router.get("/clubs/{club_id}/organise")
async def organiser_page(caller: Asking, club_id: str) -> Response:
    club = await club_for(caller, club_id, past=0)
    if not (club.url and club.code):
        return RedirectResponse(f"/clubs/{club.id}", 303)
    invitation = {"qr": qr_code(club.url), "code": in_groups(club.code), "site": caller.site}
    return await page(caller, "clubs/organise.html", club=club, **invitation)
