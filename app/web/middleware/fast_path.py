"""Middleware that takes one busy route past FastAPI's routing and solving of parameters.

The route stays in its router, which documents it and words the refusal of a bad body.
"""

from contextlib import suppress
from typing import get_type_hints

from fastapi.routing import APIRoute
from pydantic import ValidationError
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from app.errors import Refusal
from app.rules.errors import RulesError
from app.web.error_handlers import answer_refusal


class FastPath:
    """For a POST endpoint that takes `request`, plain text from its path, and a model as `body`."""

    def __init__(self, app: ASGIApp, route: APIRoute) -> None:
        self._app, self._route = app, route
        self._model = get_type_hints(route.endpoint)["body"]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("method") == "POST" and self._route.path_regex.match(scope["path"])
        body = None
        if path:
            with suppress(ValidationError):
                body = self._model.model_validate_json(scope["state"]["body"])
        if not path or body is None:
            return await self._app(scope, receive, send)
        scope["route"], request = self._route, Request(scope, receive)
        try:
            answer = await self._route.endpoint(request, body=body, **path.groupdict())
        except (Refusal, RulesError) as refusal:
            answer = await answer_refusal(request, refusal)
        await answer(scope, receive, send)
        return None
