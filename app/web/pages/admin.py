"""The host's page, and the pages that tell of the site and let somebody into it."""

import asyncio
from typing import Annotated

from fastapi import Query
from fastapi.responses import HTMLResponse
from sqlalchemy import Connection

from app import clock
from app.accounts.passwords import SHORTEST_PASSWORD
from app.admin import codes, log, site_settings
from app.admin.administrators import administrators
from app.admin.directory import MOST_FOUND, find_players, listed_player
from app.admin.figures import figures
from app.db.time_zones import all_zones, chosen_zone, zone_waits_until
from app.players.names import LONGEST_NAME
from app.web.api.admin import PlayerId
from app.web.api.models import Text
from app.web.caller import Administering, Anybody
from app.web.pages.page import page, page_router
from app.web.qr import qr_code
from app.web.reach import reach_of

router = page_router()


@router.get("/admin")
async def hosts_page(
    caller: Administering, before: Annotated[int | None, Query(ge=1, lt=2**63)] = None
) -> HTMLResponse:
    reach = reach_of(caller.request, caller.services.settings)
    return await page(
        caller,
        "admin/page.html",
        flags=caller.services.settings,
        reach=reach,
        qr=qr_code(reach.url),
        site=caller.site,
        zones=await asyncio.to_thread(all_zones),
        figures=await caller.charged_read(figures),
        is_sqlite=caller.database.file is not None,
        longest={
            "name": site_settings.LONGEST_SITE_NAME,
            "notice": site_settings.LONGEST_NOTICE,
            "contact": site_settings.LONGEST_CONTACT,
        },
        before=before,
        **await caller.database.read(_stored, before),
    )


def _stored(connection: Connection, before: int | None) -> dict[str, object]:
    entries, older = log.entries(connection, before)
    waits_until = zone_waits_until(connection)
    return {
        "administrators": administrators(connection),
        "invitations": codes.count_good(connection, codes.Purpose.INVITATION),
        "zone": chosen_zone(connection) or "UTC",
        "zone_from": clock.moment(waits_until) if waits_until else None,
        "entries": entries,
        "older": older,
    }


@router.get("/admin/players")
async def players_page(caller: Administering, name: Text = "") -> HTMLResponse:
    found = await caller.database.read(find_players, name)
    is_all = len(found) < MOST_FOUND
    return await page(caller, "admin/players.html", sought=name, found=found, is_all=is_all)


@router.get("/admin/players/{player_id}")
async def player_page(caller: Administering, player_id: PlayerId) -> HTMLResponse:
    subject = await caller.database.read(listed_player, player_id)
    return await page(caller, "admin/player.html", subject=subject, site=caller.site)


@router.get("/set-up")
async def set_up_page(caller: Anybody) -> HTMLResponse:
    return await page(
        caller,
        "admin/set_up.html",
        is_over=not await caller.database.read(codes.count_good, codes.Purpose.SET_UP),
        longest_name=LONGEST_NAME,
        shortest_password=SHORTEST_PASSWORD,
    )


@router.get("/invitation")
async def invitation_page(caller: Anybody) -> HTMLResponse:
    return await page(caller, "invitation.html")


@router.get("/privacy")
async def privacy_page(caller: Anybody) -> HTMLResponse:
    return await page(caller, "privacy.html")
