"""Who can reach this site, judged by how the server listens and how a request arrived.

Nothing outside is asked, so a firewall or a router in between is not seen.
"""

import ipaddress
from enum import StrEnum
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.requests import Request

from app.settings import Settings
from app.web.addresses import EVERY_INTERFACE, is_this_machine, site_of
from app.web.middleware.proxies import is_from_unnamed_proxy

# Names that only a home or office network knows.
_LOCAL_ENDINGS = (
    ".local",
    ".lan",
    ".home",
    ".home.arpa",
    ".internal",
    ".localdomain",
    ".fritz.box",
)


class Audience(StrEnum):
    THIS_MACHINE = "this_machine"
    # A container or a proxy passes requests on, and hides the address that others would use.
    UNKNOWN = "unknown"
    NETWORK = "network"
    INTERNET = "internet"


class Reach(NamedTuple):
    audience: Audience
    # The address in links.
    url: str
    is_encrypted: bool
    # This very request came to that address.
    is_tried: bool
    has_unnamed_proxy: bool


def reach_of(request: Request, settings: Settings) -> Reach:
    site = site_of(request, settings)
    address = urlsplit(site.url)
    if site.reachable:
        audience = Audience.NETWORK if _is_local(address.hostname or "") else Audience.INTERNET
    elif is_this_machine(settings.host) and settings.host not in EVERY_INTERFACE:
        is_passed_on = "x-forwarded-for" in request.headers
        audience = Audience.UNKNOWN if is_passed_on else Audience.THIS_MACHINE
    else:
        audience = Audience.UNKNOWN
    return Reach(
        audience,
        site.url,
        is_encrypted=address.scheme == "https",
        is_tried=address.netloc.lower() == request.url.netloc.lower(),
        has_unnamed_proxy=is_from_unnamed_proxy(request),
    )


def _is_local(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(_LOCAL_ENDINGS)
