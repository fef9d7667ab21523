"""Daily deals: a day's list, each one's board, and the trophies that they earn."""

from calendar import Calendar
from datetime import date, timedelta

from fastapi.responses import HTMLResponse

from app import clock
from app.contests.daily.deals import DAYS_KEPT_OPEN, check_day
from app.contests.daily.overview import daily_of, entries_of
from app.contests.daily.variants import check_variant
from app.rules.games import game_for
from app.rules.options import parse_options
from app.standings.awards import AWARDS, awards_of
from app.standings.boards import daily_board
from app.standings.reading import score_page
from app.standings.trophies import days_won_by
from app.web.api.daily import Options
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
    deals = await caller.database.read(daily_of, await caller.id(), day, False)
    entries = {one.rules: one for one in (*deals.games, *deals.presets)}
    picks = [entries.pop(game_for(pick.game, pick.options)) for pick in deals.picks]
    return await render_page(
        caller,
        "daily/day.html",
        daily=deals,
        picks=picks,
        begun=[entry for entry in entries.values() if entry.is_begun],
        others=[entry for entry in entries.values() if not entry.is_begun],
        site=caller.site,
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
    caller: Asking,
    game: str,
    option: Options = None,
    day: date | None = None,
    page: PageNumber = 1,
) -> HTMLResponse:
    rules = check_variant(game_for(game_in_path(game).id, parse_options(option or [], ":")))
    today, viewer = clock.today(), await caller.id()
    day = day or today
    check_day(day)
    (entry,) = await caller.database.read(entries_of, viewer, day, [rules])
    return await render_page(
        caller,
        "daily/board.html",
        game=rules,
        option=option,
        day=day,
        today=today,
        board=await caller.database.read(score_page, daily_board(rules, day), viewer, page),
        entry=entry,
        site=caller.site,
        zone=clock.zone_name(),
    )


@router.get("/awards")
async def awards(caller: Asking) -> HTMLResponse:
    earned = await caller.database.read(awards_of, await caller.id())
    days = await caller.database.read(days_won_by, await caller.id())
    this_month = days.month(clock.today())
    return await render_page(
        caller,
        "daily/awards.html",
        awards=AWARDS.values(),
        earned={award: clock.moment(at) for award, at in earned.items()},
        this_month=this_month,
        shelf=[month for month in days.months() if month.trophy and month != this_month],
    )
