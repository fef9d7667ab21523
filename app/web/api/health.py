"""Whether the server can do its job."""

from pydantic import BaseModel

from app.web.api.models import api_router
from app.web.caller import Anybody

router = api_router("health", prefix="")


class Health(BaseModel):
    status: str


@router.get("/healthz")
async def check_health(caller: Anybody) -> Health:
    """200 when the database can save a move."""
    await caller.services.health.run()
    return Health(status="ok")
