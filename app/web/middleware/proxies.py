"""Whose word is taken for a caller's address, and a warning of a proxy that is left out."""

import ipaddress
import logging
from typing import Any, cast

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

logger = logging.getLogger(__name__)


def behind_proxies(app: ASGIApp, trusted: list[str]) -> ASGIApp:
    """With `*`, whoever connects is a proxy, but only the address that it adds is believed.

    uvicorn alone would take the first in X-Forwarded-For, which the client wrote.
    """
    believing = cast(ASGIApp, ProxyHeadersMiddleware(cast(Any, app), trusted))

    async def with_last_hop(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            headers = MutableHeaders(scope=scope)
            if forwarded := headers.getlist("x-forwarded-for"):
                headers["x-forwarded-for"] = forwarded[-1].rpartition(",")[2]
        await believing(scope, receive, send)

    return with_last_hop if trusted == ["*"] else believing


def is_from_unnamed_proxy(request: Request) -> bool:
    """Had its header been believed, the client would be one of the addresses in it."""
    forwarded = request.headers.getlist("x-forwarded-for")
    return bool(forwarded and request.client and request.client.host not in ",".join(forwarded))


class ProxyWatch:
    def __init__(self) -> None:
        self._has_warned = False

    def look_at(self, request: Request) -> None:
        if not self._has_warned and request.client and is_from_unnamed_proxy(request):
            try:
                peer = ipaddress.ip_address(request.client.host)
            except ValueError:
                return
            peer = getattr(peer, "ipv4_mapped", None) or peer
            # Anybody can send the header, and players' addresses stay out of the log.
            if peer.is_private:
                self._has_warned = True
                logger.warning(
                    "Requests are forwarded by %s, which is not in --trusted-proxies. If that is "
                    "your proxy, add it: until then, all its players share one rate limit.",
                    peer,
                )
