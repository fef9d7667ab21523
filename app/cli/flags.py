"""Flags that are also environment variables, and the checks of what they are given."""

import ipaddress
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import urlsplit

import click

from app.admin.site_settings import clean_site_name
from app.db.time_zones import known_zone
from app.errors import CannotRun, Refusal

Command = TypeVar("Command", bound=Callable[..., Any])


def setting(
    flag: str, check: Callable[[str], object] | None = None, **details: Any
) -> Callable[[Command], Command]:
    variable = f"PATIENCE_{flag.removeprefix('--').replace('-', '_').upper()}"
    if check:
        details["callback"] = lambda context, parameter, value: check(value)
    return click.option(flag, envvar=variable, show_envvar=True, show_default=True, **details)


class PortOption(click.Option):
    """Kubernetes tells pods of a service named `patience` by PATIENCE_PORT=tcp://address:port."""

    def value_from_envvar(self, ctx: click.Context) -> Any:
        value = super().value_from_envvar(ctx)
        return None if value and "://" in value else value


def origin(public_url: str | None) -> str | None:
    if not public_url:
        return None
    parts = urlsplit(public_url)
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.path.strip("/"):
        raise CannotRun("--public-url is a scheme and a host, such as https://patience.example.org")
    return f"{parts.scheme}://{parts.netloc}"


def site_name(typed: str | None) -> str | None:
    return _checked("--site-name", clean_site_name, typed)


def zone_name(typed: str | None) -> str | None:
    return _checked("--timezone", known_zone, typed)


def _checked(flag: str, clean: Callable[[str], str], typed: str | None) -> str | None:
    try:
        return None if typed is None else clean(typed)
    except Refusal as error:
        raise CannotRun(f"{flag}: {error}") from None


def proxies(typed: str) -> list[str]:
    """uvicorn takes whatever it cannot read for a name, which no connection ever has."""
    entries = typed.replace(",", " ").split()
    if entries == ["*"]:
        return entries
    trusted = []
    for entry in entries:
        try:
            network = ipaddress.ip_network(entry, strict=False)
        except ValueError:
            raise CannotRun(
                f"--trusted-proxies takes addresses and networks, such as 172.18.0.0/16, "
                f"or * alone. {entry!r} is neither."
            ) from None
        trusted.append(str(network))
        if network.version == 4:
            # As a socket that listens on both families names an IPv4 peer.
            trusted.append(f"::ffff:{network.network_address}/{96 + network.prefixlen}")
    return trusted
