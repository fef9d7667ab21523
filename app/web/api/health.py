"""Whether the server can do its job."""

from pydantic import BaseModel
from sqlalchemy import select

from app.db.tables import players
from app.web.api.models import api_router
from app.web.caller import Asking

router = api_router("health", prefix="")


class Health(BaseModel):
    status: str


@router.get("/healthz")
async def check_health(caller: Asking) -> Health:
    """200 when the database answers."""
    await caller.database.read(lambda connection: connection.scalar(select(players.c.id).limit(1)))
    return Health(status="ok")
