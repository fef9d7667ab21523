"""A player's statistics."""

from fastapi.responses import HTMLResponse

from app.rules.games import GAMES, game_for
from app.standings.skill import reviewed_games, skill_of
from app.standings.statistics import CHART_LENGTH, chart_of, summed, tallies_of
from app.web.caller import Asking
from app.web.pages.charts import mistake_chart, score_chart, win_rate_chart
from app.web.pages.page import page as render_page
from app.web.pages.page import page_router

router = page_router()


@router.get("/stats")
async def statistics(caller: Asking, game: str = "") -> HTMLResponse:
    kind, viewer = game_for(game).id if game else None, await caller.id()
    tallies, points = await caller.database.read(
        lambda connection: (tallies_of(connection, viewer), chart_of(connection, viewer, kind))
    )
    reviewed = await caller.database.read(reviewed_games, viewer, kind, CHART_LENGTH)
    return await render_page(
        caller,
        "stats.html",
        kind=kind,
        figures=summed([tally for tally in tallies.values() if kind in (None, tally.game)]),
        by_game={name: summed([tallies[name]]) for name in GAMES if name in tallies},
        points=points,
        win_rates=win_rate_chart(points),
        scores=score_chart(points),
        skill=await caller.database.read(skill_of, viewer, kind),
        reviewed=reviewed,
        mistakes=mistake_chart(reviewed),
    )
