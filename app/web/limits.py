"""Every limit on what one caller may ask. Rates are counted in each process."""

import ipaddress
import math
import time
from enum import Enum
from functools import lru_cache

from limits import RateLimitItem, parse_many
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.types import Scope

from app.askers import Asker
from app.errors import TryLater
from app.messages import _, ngettext, sentences

MAX_BODY_BYTES = 16 * 1024
MAX_JSON_DEPTH = 8
MAX_JSON_FIELDS = 100
# The longest name in the DNS, and a port.
LONGEST_HOST = 260
MOST_STREAMS = 10_000
MOST_STREAMS_AN_ADDRESS = 200
# An address may use this many askers' rates, so that no one player uses up a classroom's.
ASKERS_AN_ADDRESS = 2


class Rate(Enum):
    """Set for a classroom or an office behind one address, where not for each asker."""

    REQUESTS = (_("Too many requests."), "3000/10 seconds")
    FILES = (_("Too many requests for files."), "30000/minute")
    GUESTS = (_("Too many new players."), "120/minute;400/hour")
    GAMES = (_("Too many new games."), "300/minute;4000/hour")
    RACES = (_("Too many new races."), "60/minute;300/hour")
    # The next three are for each asker.
    HINTS = (_("Too many hints."), "600/minute")
    SOLVER = (_("Too many questions for the solver."), "120/minute;600/hour")
    # In milliseconds of work, since one game may be a hundred times as long as another.
    REPLAYING = (_("Too many replays, imports and exports."), "15000/minute;180000/hour")
    COPIED_MOVES = (_("Too many moves imported or copied."), "100000/hour")
    # Only wrong guesses count, in all three.
    GUESSES = (_("Too many wrong passwords and codes."), "120/minute;400/hour")
    GUESSES_AT_NAME_FROM_ADDRESS = (_("Too many tries at this password."), "10/minute;100/hour")
    # Well above what one address gets, so that no one person can lock a player out.
    GUESSES_AT_NAME = (_("Too many tries at this name's password."), "400/hour")
    ACCOUNTS = (_("Too many account changes."), "240/minute;1500/hour")
    CLUBS = (_("Too many changes to clubs."), "240/minute;1500/hour")

    def __init__(self, refusal: str, limits: str) -> None:
        self.refusal = refusal
        self.windows = parse_many(limits)


class Limiter:
    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled
        self._storage = MemoryStorage()
        self._counter = FixedWindowRateLimiter(self._storage)

    def spend(self, rate: Rate, who: str | Asker, cost: int = 1) -> None:
        """What is refused costs nothing."""
        if not self.enabled:
            return
        for window, key in _counters(rate, who):
            if not self._counter.test(window, rate.name, key, cost=cost):
                reset = self._counter.get_window_stats(window, rate.name, key).reset_time
                wait = max(1, math.ceil(reset - time.time()))
                raise TryLater("rate_limited", sentences(rate.refusal, _try_again_in(wait)), wait)
        self.charge(rate, who, cost)

    def charge(self, rate: Rate, who: str | Asker, cost: int) -> None:
        """For work that is done already: if it was too much, the next request is refused."""
        if self.enabled:
            for window, key in _counters(rate, who):
                self._counter.hit(window, rate.name, key, cost=cost)

    def refund(self, rate: Rate, who: str) -> None:
        """A guess is paid up front, so that many at once cannot slip by; a right one is free."""
        if self.enabled:
            for window in rate.windows:
                self._storage.decr(window.key_for(rate.name, who))


def _try_again_in(seconds: int) -> str:
    if seconds < 120:
        return ngettext("Try again in {count} second.", "Try again in {count} seconds.", seconds)
    minutes = math.ceil(seconds / 60)
    return ngettext("Try again in {count} minute.", "Try again in {count} minutes.", minutes)


def _counters(rate: Rate, who: str | Asker) -> list[tuple[RateLimitItem, str]]:
    if isinstance(who, str):
        return [(window, who) for window in rate.windows]
    own = who.address if who.player is None else f"player {who.player}"
    wider = (type(w)(ASKERS_AN_ADDRESS * w.amount, w.multiples) for w in rate.windows)
    return [*_counters(rate, own), *((window, f"all at {who.address}") for window in wider)]


def address_of(scope: Scope) -> str:
    client = scope.get("client")
    return _household(client[0]) if client else "unknown"


@lru_cache(maxsize=1024)
def _household(host: str) -> str:
    """An IPv6 subscriber has a whole /64 to pick addresses from."""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
