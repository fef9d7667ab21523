"""Puts the web application together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from importlib.metadata import version

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware

from app.services import running
from app.settings import Settings
from app.web import api, assets, language_assets, pages, sprites
from app.web.api.moves import MOVE_ROUTE
from app.web.error_handlers import answer_refusals
from app.web.limits import Limiter
from app.web.metrics import Metrics
from app.web.middleware.fast_path import FastPath
from app.web.middleware.request_checks import RequestChecks
from app.web.middleware.response_headers import ResponseHeaders
from app.web.streams import OpenStreams


def create_app(settings: Settings) -> FastAPI:
    """The database must be migrated already."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with (
            running(settings) as app.state.services,
            metrics.sampling() if metrics else nullcontext(),
        ):
            yield

    app = FastAPI(
        title=settings.site_name or "Patience",
        version=version("patience"),
        lifespan=lifespan,
        # These pages load their scripts from a CDN. Ours is pages/reference.py.
        docs_url=None,
        redoc_url=None,
        # Each request would look for a collector, and send it addresses that may hold a seed.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.settings = settings
    app.state.limiter = Limiter(settings.rate_limit)
    app.state.streams = OpenStreams()
    app.state.kits, app.state.kit_lock = {}, asyncio.Lock()
    files = language_assets.router, sprites.router, assets.router
    for router in (*api.ROUTERS, *files, *pages.ROUTERS):
        app.include_router(router)
    answer_refusals(app)
    app.add_middleware(FastPath, MOVE_ROUTE)
    app.add_middleware(GZipMiddleware, minimum_size=1000, compresslevel=4)
    app.add_middleware(RequestChecks, app.state.limiter, settings.public_url)
    metrics = Metrics(app) if settings.metrics else None
    app.add_middleware(ResponseHeaders, settings.access_log, metrics.observe if metrics else None)
    return app
