"""Daily deals."""

from datetime import date

from fastapi import Response
from pydantic import Field

from app import clock
from app.contests.daily.deals import check_day, play_daily
from app.contests.daily.progress import Daily, daily_of
from app.rules.games import game_for
from app.standings.boards import daily_board
from app.standings.reading import BoardPage, ScoreRow, score_page
from app.web.api.models import Body, Game, PageNumber, Text, api_router
from app.web.caller import Asking
from app.web.responses import game_response

router = api_router("daily")


class DailyChoice(Body):
    game: Text = Field(examples=["golf"])
    day: date | None = Field(
        default=None, description="A past day gives an unranked game: the open one, or a new one."
    )


@router.post("/daily", status_code=201, response_model=Game, responses={200: {"model": Game}})
async def start_daily(caller: Asking, body: DailyChoice) -> Response:
    """The caller's one try at today's deal: 201 the first time, 200 after."""
    rules, day = game_for(body.game), body.day or clock.today()
    check_day(day)
    player = await caller.player_for_new_game()
    search = caller.services.daily_seeds.seed(rules, day, await caller.asker())
    seed = await caller.while_connected(search)
    return game_response(*await caller.database.write(play_daily, player, rules, day, seed))


@router.get("/daily")
async def read_daily(caller: Asking, day: date | None = None) -> Daily:
    """The day's deals with their leaders, and the caller's streak and calendar."""
    return await caller.database.read(daily_of, await caller.id(), day or clock.today())


@router.get("/daily/leaderboard")
async def read_daily_leaderboard(
    caller: Asking, game: str, day: date | None = None, page: PageNumber = 1
) -> BoardPage[ScoreRow]:
    board = daily_board(game_for(game).id, day or clock.today())
    return await caller.database.read(score_page, board, await caller.id(), page)
