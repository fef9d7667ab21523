"""Daily deals: a day's list, and each one's board."""

from calendar import Calendar
from datetime import date, timedelta

from fastapi.responses import HTMLResponse

from app import clock
from app.contests.daily.deals import DAYS_KEPT_OPEN, check_day, featured_game
from app.contests.daily.progress import DailyGame, daily_game_of, daily_of
from app.rules.games import GAMES
from app.standings.boards import daily_board
from app.standings.reading import score_page
from app.web.api.models import PageNumber
from app.web.caller import Asking
from app.web.pages.page import game_in_path, page_router
from app.web.pages.page import page as render_page

router = page_router()


@router.get("/daily")
async def daily(caller: Asking, day: date | None = None) -> HTMLResponse:
    today = clock.today()
    day = day or today
    check_day(day)
    earliest, first = today - timedelta(days=DAYS_KEPT_OPEN), day.replace(day=1)
    before, after = first - timedelta(days=1), (first + timedelta(days=31)).replace(day=1)
    deals, featured = (
        await caller.database.read(daily_of, await caller.id(), day),
        featured_game(day),
    )
    return await render_page(
        caller,
        "daily/day.html",
        daily=deals,
        featured=featured,
        site=caller.site,
        others=sorted((one for one in deals.games if one.game != featured), key=_best_known_first),
        zone=clock.zone_name(),
        today=today,
        earliest=earliest,
        next_deals_at=clock.moment(clock.end_of(today)),
        weeks=Calendar().monthdatescalendar(day.year, day.month),
        month_before=before if before >= earliest else None,
        month_after=after if after <= today else None,
    )


@router.get("/daily/{game}")
async def board_of_day(
    caller: Asking, game: str, day: date | None = None, page: PageNumber = 1
) -> HTMLResponse:
    rules, today = game_in_path(game), clock.today()
    day = day or today
    check_day(day)
    board = await caller.database.read(
        score_page, daily_board(rules.id, day), await caller.id(), page
    )
    return await render_page(
        caller,
        "daily/board.html",
        game=rules,
        day=day,
        today=today,
        board=board,
        entry=await caller.database.read(daily_game_of, await caller.id(), rules.id, day),
        site=caller.site,
        zone=clock.zone_name(),
    )


def _best_known_first(entry: DailyGame) -> tuple[int, str]:
    kind = GAMES[entry.game]
    return kind.featured or len(GAMES), kind.name
