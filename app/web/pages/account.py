"""The account, its devices and its settings."""

from typing import Annotated

from fastapi import Query
from fastapi.responses import HTMLResponse

from app.accounts.passwords import SHORTEST_PASSWORD
from app.accounts.visibility import profile_choices
from app.contests.clubs.cards import has_card
from app.contests.clubs.organising import names_of_clubs_run_by
from app.players.devices import devices_of
from app.players.names import LONGEST_NAME
from app.web.caller import Anybody
from app.web.pages.page import page, page_router
from app.web.rendering import local_address

router = page_router()


@router.get("/account")
async def account(caller: Anybody, then: Annotated[str, Query(alias="next")] = "/") -> HTMLResponse:
    player = await caller.player()
    devices = await caller.database.read(devices_of, player.id, player.device_id) if player else []
    return await page(
        caller,
        "account/page.html",
        devices=devices,
        profile=await caller.database.read(profile_choices, player.id) if player else None,
        has_card=player and await caller.database.read(has_card, player.id),
        organised=await caller.database.read(names_of_clubs_run_by, player.id) if player else [],
        then=local_address(then),
        longest_name=LONGEST_NAME,
        shortest_password=SHORTEST_PASSWORD,
    )


@router.get("/pair")
async def pair(caller: Anybody) -> HTMLResponse:
    return await page(caller, "account/pair.html", then="/")
