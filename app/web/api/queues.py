"""How busy the solver is."""

from pydantic import BaseModel

from app.web.api.models import api_router
from app.web.caller import Asking

router = api_router("solver")


class Queues(BaseModel):
    hints: int
    verdicts: int
    reviews: int
    deals: int


@router.get("/queues")
async def read_queues(caller: Asking) -> Queues:
    """How many hints, verdicts, reviews and winnable deals are waited for, on this worker."""
    services = caller.services
    return Queues(
        hints=services.hinter.awaited,
        verdicts=services.solvers.awaited,
        reviews=services.reviewer.waiting,
        deals=services.winnable.waiting,
    )
