"""Leaderboards. A visitor who names no board gets one that has players on it."""

from functools import partial
from typing import Annotated, Literal

from fastapi import Query
from fastapi.responses import HTMLResponse
from sqlalchemy import Connection

from app import clock
from app.levels import Level
from app.play.game_menu import GameMenu, game_menu
from app.rules.games import game_for
from app.rules.options import parse_options
from app.standings.boards import Board, Order, Period, game_board
from app.standings.browsing import (
    MOST_COUNTED,
    Division,
    filled_divisions,
    last_division,
    opening_division,
)
from app.standings.reading import board_page
from app.web.api.models import PageNumber
from app.web.caller import Asking
from app.web.pages.page import page as render_page
from app.web.pages.page import page_router

router = page_router()
_LEADERS = 3
_OFFERED = 8


@router.get("/leaderboard")
async def leaderboard(
    caller: Asking,
    game: str = "",
    by: Order = Order.SCORE,
    option: Annotated[list[str] | None, Query()] = None,
    period: Period = Period.ALL,
    pure: bool = False,
    winnable: bool = False,
    page: PageNumber = 1,
    level: Level | None = None,
    deals: Level | Literal["random", "winnable"] | None = None,
    more: bool = False,
) -> HTMLResponse:
    asked = deals or level or ("winnable" if winnable else None)
    order, viewer = Order(by), await caller.id()
    rules = game_for(game, parse_options(option or [], ":")) if game else None
    filled = await caller.database.read(filled_divisions)
    menu = await caller.database.read(game_menu, viewer)

    def board_of(one: Division) -> Board:
        kind = {"pure": pure, "winnable": one.winnable}
        return game_board(one.rules, period, clock.today(), level=one.level, **kind)

    def read_leaders(connection: Connection) -> list[tuple[Division, object]]:
        # For nobody in particular: finding the viewer's rank on every board is the costly part.
        return [
            (one, board_page(connection, board_of(one), order, None, size=_LEADERS).rows)
            for one in _one_for_each_game(menu, filled, asked)
        ]

    division = Division.of(rules, asked or "random") if rules else None
    if not (option or asked) and (game or not caller.request.query_params):
        last = await caller.database.read(last_division, viewer, game)
        division = opening_division(filled, last, game) or division
    filters = {"by": order.value, "period": period.value, "pure": pure}
    show = partial(
        render_page, caller, menu=menu, filters=filters, is_unfolded=more, zone=clock.zone_name()
    )
    if division is None:
        return await show("boards/all.html", leaders=await caller.database.read(read_leaders))
    others = sorted(filled, key=lambda one: one.rules.id != division.rules.id)
    return await show(
        "boards/game.html",
        division=division,
        filled=filled,
        board=await caller.database.read(board_page, board_of(division), order, viewer, page),
        others=[one for one in others if one != division][:_OFFERED],
        most_counted=MOST_COUNTED,
    )


def _one_for_each_game(
    menu: GameMenu, filled: dict[Division, int], deals: str | None
) -> list[Division]:
    """The busiest of each, and after them the games that nobody has played."""
    busiest = {one.rules.id: one for one in reversed(filled) if deals in (None, one.deals)}
    return [
        busiest.get(kind.id) or Division.of(game_for(kind.id), deals or "random")
        for kind in sorted(menu.games, key=lambda kind: kind.id not in busiest)
    ]
