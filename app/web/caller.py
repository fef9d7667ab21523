"""Who is asking, and what they can reach: the one dependency of every route."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from typing import Annotated, Concatenate, ParamSpec, TypeVar

from fastapi import Depends, HTTPException, Query, Request
from sqlalchemy import Connection

from app.accounts.signing_in import Browser
from app.admin.entry import InviteOnly, admit_guest
from app.askers import Asker
from app.db.database import Database
from app.errors import Conflict, NotSignedIn, Refusal
from app.messages import Translator, _
from app.play.dealing import check_open_games
from app.players.devices import label_of, was_signed_out
from app.players.identity import (
    Player,
    SignedOut,
    SignedOutElsewhere,
    player_with_token,
)
from app.services import Services
from app.web.addresses import Site, site_of
from app.web.cookies import (
    bearer_token,
    cookie_token,
    find_own_cookie,
    set_cookie,
    spare_foreign_cookie,
    token_of,
)
from app.web.language import api_language
from app.web.limits import Limiter, Rate, address_of
from app.web.middleware.admission import step_aside

P = ParamSpec("P")
T = TypeVar("T")


class HungUp(Refusal):
    """Nobody gets this answer. Its status is the one that nginx logs for it."""

    status = 499


class Caller:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.services: Services = request.app.state.services
        self.limiter: Limiter = request.app.state.limiter
        self.database: Database = self.services.database
        self.token = token_of(request)
        self._player: Player | None = None
        self._looked_up = self._signed_out = False

    @classmethod
    async def of(cls, request: Request) -> "Caller":
        await find_own_cookie(request)
        return cls(request)

    @property
    def cookie(self) -> str | None:
        """The token, if it came in the cookie."""
        return None if bearer_token(self.request) else cookie_token(self.request)

    @property
    def address(self) -> str:
        return address_of(self.request.scope)

    @property
    def site(self) -> Site:
        return site_of(self.request, self.services.settings)

    @property
    def language(self) -> Translator:
        """Of the API's answers. A page's depends on the player too."""
        return api_language(self.request.scope)

    async def player(self) -> Player | None:
        if self.token and not self._looked_up:
            self._player = await self.database.read(player_with_token, self.token)
            if self._player is None and self.cookie:
                self._signed_out = await self.database.read(was_signed_out, self.token)
                if not self._signed_out:
                    await spare_foreign_cookie(self.request)
            self._looked_up = True
        return self._player

    async def was_signed_out(self) -> bool:
        """Whether this browser still holds a cookie that was signed out from elsewhere."""
        return await self.player() is None and self._signed_out

    async def device_label(self) -> str:
        return await asyncio.to_thread(label_of, self.request.headers.get("user-agent", ""))

    async def browser(self) -> Browser:
        return Browser(await self.device_label(), await self.player(), self.cookie)

    async def id(self) -> int | None:
        player = await self.player()
        return player.id if player else None

    async def known_player(self) -> Player:
        if player := await self.player():
            return player
        raise SignedOut

    async def check_let_in(self) -> None:
        """An invite-only site refuses whoever is not a player."""
        if self.services.site_settings.invite_only and await self.player() is None:
            raise SignedOutElsewhere if await self.was_signed_out() else InviteOnly

    async def player_or_new_guest(self, invited: bool = False) -> Player:
        """Call it once the request is known to be good, so that a refused one makes no guest.

        `invited`: they have shown an invitation, and it has been checked.
        """
        if await self.was_signed_out():
            raise SignedOutElsewhere
        return await self.player_or_fresh_start(invited)

    async def player_or_fresh_start(self, invited: bool = False) -> Player:
        """For a caller who has chosen to be a new player, even if they were signed out."""
        if player := await self.player():
            return player
        if bearer_token(self.request) is not None:
            raise NotSignedIn("bad_token", _("That token is wrong, or was signed out."))
        self.spend(Rate.GUESTS)
        label = await self.device_label()
        self._player, token = await self.database.write(admit_guest, label, invited)
        self.remember(token)
        return self._player

    async def player_for_new_game(self) -> Player:
        self.spend(Rate.GAMES)
        await self.check_quota(check_open_games)
        return await self.player_or_new_guest()

    async def check_quota(self, check: Callable[[Connection, int], None]) -> None:
        if self.limiter.enabled and (player := await self.player()):
            await self.database.read(check, player.id)

    def remember(self, token: str) -> None:
        self.token, self._looked_up = token, True
        set_cookie(self.request, token)

    def spend(self, rate: Rate, cost: int = 1) -> None:
        self.limiter.spend(rate, self.address, cost)

    async def asker(self) -> Asker:
        return Asker(self.address, await self.id())

    async def paying(self, rate: Rate) -> Asker:
        """The asker, once they have paid one of a rate that is counted for each."""
        asker = await self.asker()
        self.limiter.spend(rate, asker)
        return asker

    async def while_connected(self, work: Awaitable[T]) -> T:
        """Cancels the work if the caller hangs up. Read the request's body first."""

        async def hang_up() -> None:
            while (await self.request.receive())["type"] != "http.disconnect":
                pass

        step_aside(self.request.scope)
        working, watching = asyncio.ensure_future(work), asyncio.create_task(hang_up())
        try:
            await asyncio.wait([working, watching], return_when=asyncio.FIRST_COMPLETED)
            if working.done():
                return working.result()
            raise HungUp("hung_up", _("The request was broken off."))
        finally:
            working.cancel()
            watching.cancel()

    async def replay(
        self, operation: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """A read that plays a log through, if the caller can still afford one in their turn."""

        def if_affordable(connection: Connection) -> T:
            self.limiter.spend(Rate.REPLAYING, asker)
            return operation(connection, *args, **kwargs)

        asker = await self.paying(Rate.REPLAYING)
        return await self.while_connected(self.charged_read(if_affordable))

    async def charged_read(
        self, operation: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Never refused: for the rest of what has begun, and for work that others share."""

        def timed(connection: Connection) -> T:
            began = time.thread_time()
            try:
                return operation(connection, *args, **kwargs)
            finally:
                millis = math.ceil(1000 * (time.thread_time() - began))
                self.limiter.charge(Rate.REPLAYING, asker, millis)

        asker = await self.asker()
        async with self.services.long_reads.of(asker):
            return await self.database.read_at_length(timed)


async def _anybody(request: Request) -> Caller:
    return await Caller.of(request)


async def _caller(request: Request) -> Caller:
    caller = await Caller.of(request)
    await caller.check_let_in()
    return caller


async def _administrator(request: Request) -> Caller:
    """Others get what they would at an address that does not exist."""
    caller = await Caller.of(request)
    if not ((player := await caller.player()) and player.is_admin):
        raise HTTPException(404)
    return caller


async def _named_caller(
    request: Request,
    player: Annotated[
        int | None, Query(description="Refuse unless this is the `id` at `/api/account/stake`.")
    ] = None,
) -> Caller:
    caller = await _caller(request)
    if player is not None and (present := await caller.known_player()).id != player:
        raise Conflict(
            "other_player",
            _(
                "Nothing was done: that was meant for another player, and you are now {name}.",
                name=present.name,
            ),
        )
    return caller


Asking = Annotated[Caller, Depends(_caller)]
# For the ways in, which an invite-only site leaves open. They must show no player's name.
Anybody = Annotated[Caller, Depends(_anybody)]
Administering = Annotated[Caller, Depends(_administrator)]
# For what cannot be undone: a page left open may be that of who the browser was before.
AskingByName = Annotated[Caller, Depends(_named_caller)]
