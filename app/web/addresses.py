"""The address at which another device can reach this server."""

import ipaddress
import socket
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil
from starlette.requests import Request

from app.settings import Settings

EVERY_INTERFACE = ("0.0.0.0", "::", "")
_VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun")
# Reserved for documentation, so that only the default route leads there.
_NOBODY = ("203.0.113.1", 9)


class Site(NamedTuple):
    url: str
    # False when only this machine can open the URL.
    reachable: bool


def site_of(request: Request, settings: Settings) -> Site:
    if settings.public_url:
        host = urlsplit(settings.public_url).hostname or ""
        return Site(settings.public_url, not is_this_machine(host))
    url = request.base_url
    if not is_this_machine(url.hostname or ""):
        return Site(str(url).rstrip("/"), True)
    # A visit to localhost that arrives on another interface was passed into a container or a
    # virtual machine, whose own addresses no phone can reach.
    arrived_at, _ = request.scope.get("server") or ("localhost", None)
    is_open = settings.host in EVERY_INTERFACE and is_this_machine(arrived_at)
    if is_open and (address := network_address()):
        return Site(str(url.replace(hostname=address)).rstrip("/"), True)
    return Site(str(url).rstrip("/"), False)


def network_address() -> str | None:
    """This machine's IPv4 address on its network: its default route's, unless that is a VPN."""
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    routed = _address_of_default_route()
    found = [
        (name.startswith(_VIRTUAL_INTERFACES), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET
        if not is_this_machine(entry.address)
    ]

    def doubts(item: tuple[bool, str]) -> tuple[bool, ...]:
        is_virtual, address = item
        return is_virtual, address != routed, address.startswith("169.254.")

    return min(found, key=doubts)[1] if found else None


def _address_of_default_route() -> str | None:
    """To connect a datagram socket only looks the route up. Nothing is sent."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unused:
            unused.connect(_NOBODY)
            return str(unused.getsockname()[0])
    except OSError:
        return None


def is_this_machine(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified
