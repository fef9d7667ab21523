"""Checking a password or a code, at a pace too slow for guessing."""

import asyncio
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from weakref import WeakValueDictionary

from app.accounts.credentials import credentials_of
from app.contests.clubs.cards import check_own_card, has_card
from app.errors import Forbidden, NotSignedIn, TryLater
from app.messages import _
from app.players.devices import device_of_attempt
from app.players.identity import Player
from app.players.names import name_key
from app.web.caller import Caller
from app.web.limits import Limiter, Rate

_turns: WeakValueDictionary[tuple[Limiter, str], asyncio.Lock] = WeakValueDictionary()


@contextmanager
def guessing(caller: Caller, name: str | None = None) -> Iterator[None]:
    """A guess that turns out wrong, by raising, is counted against the address and the name."""
    charges = [(Rate.GUESSES, caller.address)]
    if name is not None:
        charges.append((Rate.GUESSES_AT_NAME_FROM_ADDRESS, _name_at_address(caller, name)))
        charges.append((Rate.GUESSES_AT_NAME, name_key(name)[:64]))
    with _paid_up_front(caller.limiter, *charges):
        yield


async def player_with_password(caller: Caller, name: str, password: str) -> int:
    # One at a time, or many right passwords for a shared name would be paid for all at once.
    async with _turns.setdefault((caller.limiter, _name_at_address(caller, name)), asyncio.Lock()):
        with guessing(caller, name):
            if (player_id := await _holder(caller, name, password)) is None:
                raise NotSignedIn("wrong_password", _("That name and password do not match."))
    return player_id


async def confirmed_account(caller: Caller, password: str) -> Player:
    player = await caller.known_player()
    if player.is_guest:
        raise Forbidden("no_account", _("Choose a name and a password first."))
    caller.spend(Rate.ACCOUNTS)
    # Strangers' guesses at the name must not keep its owner from changing the password.
    own = (Rate.GUESSES_AT_NAME_FROM_ADDRESS, f"player {player.id}")
    with _paid_up_front(caller.limiter, own):
        if await _holder(caller, player.name, password) is None:
            raise Forbidden("wrong_password", _("That is not your present password."))
    return player


async def confirm_any_card(caller: Caller, code: str) -> None:
    """A guest who has a club's card must show it."""
    player_id = await caller.id()
    if player_id is not None and await caller.database.read(has_card, player_id):
        with guessing(caller):
            await caller.database.read(check_own_card, player_id, code)


async def player_asking_again(caller: Caller, name: str, password: str, attempt: str) -> int | None:
    """The player for whom this very request has been carried out already, if any."""
    known = await caller.database.read(credentials_of, name)
    if known is None:
        return None
    if await caller.database.read(device_of_attempt, known.player_id, attempt) is None:
        return None
    try:
        return await player_with_password(caller, name, password)
    except NotSignedIn:
        raise NotSignedIn(
            "wrong_password",
            _(
                "Your first try went through, though its answer was lost. "
                "Send it again with the password that you chose then."
            ),
        ) from None


@contextmanager
def _paid_up_front(limiter: Limiter, *charges: tuple[Rate, str]) -> Iterator[None]:
    """So that many guesses at once cannot slip by. Only one that was tried and wrong stays paid."""
    with ExitStack() as refunds:
        for charge in charges:
            limiter.spend(*charge)
            refunds.callback(limiter.refund, *charge)
        try:
            yield
        except BaseException as error:
            if not isinstance(error, TryLater):
                refunds.pop_all()
            raise


def _name_at_address(caller: Caller, name: str) -> str:
    return f"{caller.address} {name_key(name)[:64]}"


async def _holder(caller: Caller, name: str, password: str) -> int | None:
    known, asker = await caller.database.read(credentials_of, name), await caller.asker()
    if known and await caller.services.passwords.matches(password, known.password_hash, asker):
        return known.player_id
    return None
