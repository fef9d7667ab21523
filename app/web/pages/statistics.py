"""A player's statistics."""

from fastapi.responses import HTMLResponse

from app.coach.practice import common_mistake
from app.rules.games import game_for, stored_game
from app.standings.skill import reviewed_games, skill_of
from app.standings.statistics import CHART_LENGTH, FEWEST_CHARTED, chart_of, summed, tallies_of
from app.standings.variants import LOOKED_AT, results_by_variant
from app.web.caller import Asking
from app.web.pages.charts import mistake_chart, score_chart, win_rate_chart
from app.web.pages.page import page, page_router

router = page_router()


@router.get("/stats")
async def statistics(caller: Asking, game: str = "") -> HTMLResponse:
    kind, viewer = game_for(game).id if game else None, await caller.id()
    tallies, variants, points = await caller.database.read(
        lambda connection: (
            tallies_of(connection, viewer),
            results_by_variant(connection, viewer, kind),
            chart_of(connection, viewer, kind),
        )
    )
    shown = [tally for tally in tallies.values() if kind in (None, tally.game)]
    reviewed = await caller.database.read(reviewed_games, viewer, kind, CHART_LENGTH)
    return await page(
        caller,
        "stats.html",
        kind=kind,
        figures=summed(shown),
        by_game={tally.game: summed([tally]) for tally in shown},
        variants=variants,
        stored_game=stored_game,
        looked_at=LOOKED_AT,
        fewest_charted=FEWEST_CHARTED,
        points=points,
        win_rates=win_rate_chart(points),
        scores=score_chart(points),
        skill=await caller.database.read(skill_of, viewer, kind),
        common=await caller.database.read(common_mistake, viewer, kind),
        reviewed=reviewed,
        mistakes=mistake_chart(reviewed),
    )
