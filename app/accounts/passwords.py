"""Password hashing, which is slow and takes 64 MiB a time: so few at once, and under no lock."""

import asyncio
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from app.askers import Asker, Turns
from app.errors import Refusal, TryLater
from app.messages import _, ngettext

T = TypeVar("T")
SHORTEST_PASSWORD = 8
LONGEST_PASSWORD = 256
_MOST_WAITING_AN_ADDRESS = 64


class Passwords:
    def __init__(self) -> None:
        self._hasher = PasswordHasher()
        self._thread = ThreadPoolExecutor(1, "argon2")
        self._turns = Turns()
        self._waiting: list[str] = []

    async def hash(self, password: str, asker: Asker) -> str:
        if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
            raise Refusal(
                "bad_password",
                ngettext(
                    "A password is {least} to {count} character long.",
                    "A password is {least} to {count} characters long.",
                    LONGEST_PASSWORD,
                    least=SHORTEST_PASSWORD,
                ),
            )
        return await self._in_turn(asker, lambda: self._hasher.hash(_encoded(password)))

    async def matches(self, password: str, stored: str | None, asker: Asker) -> bool:
        if stored is None:
            # As slow as a wrong password, or the time would tell an invite-only site's names.
            await self._in_turn(asker, lambda: self._hasher.hash(_encoded(password)))
            return False
        try:
            return await self._in_turn(
                asker, lambda: self._hasher.verify(stored, _encoded(password))
            )
        except VerificationError:
            return False

    async def _in_turn(self, asker: Asker, work: Callable[[], T]) -> T:
        if self._waiting.count(asker.address) >= _MOST_WAITING_AN_ADDRESS:
            raise TryLater("busy", _("Many people are signing in just now. Try again in a moment."))
        self._waiting.append(asker.address)
        try:
            async with self._turns.of(asker):
                return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        finally:
            self._waiting.remove(asker.address)


def _encoded(password: str) -> bytes:
    # Two keyboards may compose one accented letter differently.
    return unicodedata.normalize("NFKC", password).encode(errors="replace")
