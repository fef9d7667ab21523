"""Races."""

from functools import lru_cache

from fastapi.responses import HTMLResponse

from app import clock
from app.contests.races.bots.strength import Strength
from app.contests.races.lobby import COUNTDOWN
from app.contests.races.presenting import present_race, race_record
from app.contests.races.ratings import ratings_of
from app.contests.races.room import USUAL_SEATS
from app.contests.races.settling import present_room
from app.play.game_menu import game_menu
from app.rules.games import game_for
from app.standings.boards import RACE_BOARD
from app.standings.reading import win_rate_page
from app.web.api.models import PageNumber
from app.web.caller import Asking
from app.web.pages.page import page as render_page
from app.web.pages.page import page_router
from app.web.qr import qr_code

router = page_router()
# A lobby is drawn again for everybody in it, whenever somebody comes or goes.
_qr_code = lru_cache(maxsize=256)(qr_code)


@router.get("/races")
async def races(caller: Asking, game: str = "", page: PageNumber = 1) -> HTMLResponse:
    asked, viewer = game_for(game).id if game else None, await caller.id()
    record, board, ratings, menu = await caller.database.read(
        lambda connection: (
            race_record(connection, viewer),
            win_rate_page(connection, RACE_BOARD, viewer, page),
            ratings_of(connection, viewer),
            game_menu(connection, viewer),
        )
    )
    return await render_page(
        caller,
        "races/index.html",
        menu=menu,
        kind=asked or menu.games[0].id,
        record=record,
        board=board,
        ratings=ratings,
    )


@router.get("/races/{race_id}")
async def race_room(caller: Asking, race_id: str) -> HTMLResponse:
    room, site = await present_room(caller.database, race_id), caller.site
    race = present_race(room, await caller.id(), site.url)
    return await render_page(
        caller,
        "races/room.html",
        race=race,
        qr=_qr_code(race.url) if race.starts_at is None and not race.gathers_until else None,
        site=site,
        strengths=list(Strength),
        countdown=COUNTDOWN,
        is_crowd=room.seats > USUAL_SEATS,
        now=clock.now(),
    )
