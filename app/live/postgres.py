"""Hears other processes' commits through PostgreSQL's LISTEN."""

import asyncio
import logging

import psycopg
from sqlalchemy import URL

from app.db.database import CHANNEL
from app.live.hub import Hub

_RETRY_SECONDS = 0.5

logger = logging.getLogger(__name__)


async def relay_notifications(url: URL, hub: Hub) -> None:
    address = url.set(drivername="postgresql").render_as_string(hide_password=False)
    while True:
        try:
            async with await psycopg.AsyncConnection.connect(
                address, autocommit=True, connect_timeout=3, keepalives_idle=15
            ) as connection:
                await connection.execute(f"LISTEN {CHANNEL}")
                # Whatever was announced while we were away is gone.
                hub.publish_all()
                async for notification in connection.notifies():
                    hub.publish([notification.payload])
        except psycopg.Error as error:
            logger.debug("Not listening to PostgreSQL: %s", type(error).__name__)
        await asyncio.sleep(_RETRY_SECONDS)
