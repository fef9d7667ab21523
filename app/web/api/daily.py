"""Daily deals."""

from datetime import date
from typing import Annotated

from fastapi import Query, Response
from pydantic import Field

from app import clock
from app.contests.daily.deals import check_day, play_daily
from app.contests.daily.overview import Daily, daily_of
from app.contests.daily.variants import check_variant
from app.rules.games import game_for
from app.rules.options import parse_options
from app.standings.boards import daily_board
from app.standings.reading import BoardPage, ScoreRow, score_page
from app.web.api.models import Game, PageNumber, Variant, api_router
from app.web.caller import Asking
from app.web.responses import game_response

router = api_router("daily")
Options = Annotated[list[str] | None, Query(description="Like draw:3")]


class DailyChoice(Variant):
    day: date | None = Field(
        default=None, description="A past day gives an unranked game: the open one, or a new one."
    )
    retry: bool = Field(
        default=False,
        description="After a lost first try: an unranked game with hints, on the same secret deal. "
        "A win counts for the streak, and never for the board.",
    )


@router.post("/daily", status_code=201, response_model=Game, responses={200: {"model": Game}})
async def start_daily(caller: Asking, body: DailyChoice) -> Response:
    """The caller's first try at today's deal, or their retry: 201 if it is new, otherwise 200.

    Klondike and Spider have a deal for each preset, and other games for their default options.
    """
    rules, day = check_variant(body.rules), body.day or clock.today()
    check_day(day)
    player = await caller.player_for_new_game()
    search = caller.services.daily_seeds.seed(rules, day, await caller.asker())
    seed = await caller.while_connected(search)
    dealt = await caller.database.write(play_daily, player, rules, day, seed, body.retry)
    return game_response(*dealt)


@router.get("/daily")
async def read_daily(caller: Asking, day: date | None = None) -> Daily:
    """The day's deals with their leaders, and the caller's streak and calendar."""
    return await caller.database.read(daily_of, await caller.id(), day or clock.today())


@router.get("/daily/leaderboard")
async def read_daily_leaderboard(
    caller: Asking,
    game: str,
    option: Options = None,
    day: date | None = None,
    page: PageNumber = 1,
) -> BoardPage[ScoreRow]:
    rules = check_variant(game_for(game, parse_options(option or [], ":")))
    board = daily_board(rules, day or clock.today())
    return await caller.database.read(score_page, board, await caller.id(), page)
