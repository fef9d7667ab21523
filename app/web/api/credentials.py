"""Checking a password or a code, at a pace too slow for guessing."""

from collections.abc import Iterator
from contextlib import contextmanager

from app.errors import Forbidden, NotSignedIn
from app.players.accounts import credentials_of
from app.players.identity import Player
from app.players.names import name_key
from app.web.caller import Caller
from app.web.limits import Rate


@contextmanager
def guessing(caller: Caller, name: str | None = None) -> Iterator[None]:
    """A guess that turns out wrong, by raising, is counted against the address and the name."""
    charges = [(Rate.GUESSES, caller.address)]
    if name is not None:
        charges.append((Rate.GUESSES_AT_NAME, name_key(name)[:64]))
    for charge in charges:
        caller.limiter.spend(*charge)
    yield
    for charge in charges:
        caller.limiter.refund(*charge)


async def player_with_password(caller: Caller, name: str, password: str) -> int:
    with guessing(caller, name):
        if (player_id := await _holder(caller, name, password)) is None:
            raise NotSignedIn("wrong_password", "That name and password do not match.")
    return player_id


async def confirmed_account(caller: Caller, password: str) -> Player:
    player = await caller.known_player()
    if player.is_guest:
        raise Forbidden("no_account", "Choose a name and a password first.")
    caller.spend(Rate.ACCOUNTS)
    # Strangers' guesses at the name must not keep its owner from changing the password.
    with guessing(caller):
        if await _holder(caller, player.name, password) is None:
            raise Forbidden("wrong_password", "That is not your present password.")
    return player


async def _holder(caller: Caller, name: str, password: str) -> int | None:
    known = await caller.database.read(credentials_of, name)
    if known and await caller.services.passwords.matches(password, known.password_hash):
        return known.player_id
    return None
