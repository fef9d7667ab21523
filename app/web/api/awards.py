"""Awards and monthly trophies."""

from datetime import datetime

from pydantic import BaseModel, Field

from app import clock
from app.standings.awards import AWARDS, awards_of
from app.standings.trophies import Month, days_won_by
from app.web.api.models import api_router
from app.web.caller import Asking

router = api_router("awards")


class EarnedAward(BaseModel):
    id: str = Field(examples=list(AWARDS))
    earned_at: datetime


class Awards(BaseModel):
    awards: list[EarnedAward] = Field(description="Only those earned, the earliest first.")
    months: list[Month] = Field(description="Those with a daily deal won, the latest first.")


@router.get("/awards")
async def read_awards(caller: Asking) -> Awards:
    """The caller's awards, and their trophy of each month."""
    earned = await caller.database.read(awards_of, await caller.id())
    days = await caller.database.read(days_won_by, await caller.id())
    return Awards(
        awards=[EarnedAward(id=award, earned_at=clock.moment(at)) for award, at in earned.items()],
        months=days.months(),
    )
