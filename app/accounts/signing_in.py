"""Signing a device in, and bringing along what its guest has played."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from app.accounts.credentials import delete_player, renew_recovery_code
from app.accounts.deletion import hand_over_games, hold_everything_of
from app.coach.lessons.progress import hand_over_ticks
from app.coach.puzzles.tries import hand_over_tries
from app.contests.clubs.cards import has_card
from app.contests.clubs.departures import hand_over_memberships
from app.contests.races.seats import hand_over_seats
from app.db.tables import devices, games, players
from app.offline.owners import hand_over_keys
from app.play.audiences import hand_over_admissions
from app.players.devices import (
    add_device,
    device_of_attempt,
    end_devices,
    note_attempt,
    replace_device,
)
from app.players.identity import Player, lock_player, player_with_token


class Browser(NamedTuple):
    """Where a sign-in comes from."""

    label: str
    player: Player | None
    # The token in its cookie, which the answer will replace.
    cookie: str | None


def sign_in(connection: Connection, player_id: int, caller: Player | None, label: str) -> str:
    """A token for this player, on the device that `caller` was using."""
    if caller and caller.is_guest and caller.id != player_id:
        _absorb_guest(connection, caller.id, player_id)
    lock_player(connection, player_id)
    return add_device(connection, player_id, label)[1]


def sign_browser_in(
    connection: Connection, player_id: int, browser: Browser, bring_guest: bool = True
) -> str:
    """As `sign_in`, but a browser is never listed twice, nor stays listed for who it was."""
    held = player_with_token(connection, browser.cookie) if browser.cookie else None
    if browser.cookie and held and held.id == player_id:
        return browser.cookie
    token = sign_in(connection, player_id, browser.player if bring_guest else None, browser.label)
    if held:
        replace_device(connection, held.device_id, token)
    return token


def answer_again(
    connection: Connection, player_id: int, browser: Browser, attempt: str
) -> tuple[str, str]:
    """A token and a recovery code, in place of those in an answer that never arrived."""
    lock_player(connection, player_id)
    lost = device_of_attempt(connection, player_id, attempt)
    if not (browser.player and browser.player.device_id == lost):
        end_devices(connection, devices.c.id == lost)
    token = sign_browser_in(connection, player_id, browser, bring_guest=False)
    note_attempt(connection, token, attempt)
    return token, renew_recovery_code(connection, player_id)


def _absorb_guest(connection: Connection, guest_id: int, player_id: int) -> None:
    # Held from here on, so that nothing new is dealt to a guest who is about to go.
    hold_everything_of(connection, guest_id)
    name = connection.scalar(select(players.c.name).filter_by(id=guest_id, password_hash=None))
    # A card's player is never lost, and whoever else takes the tablet must not swallow them.
    if name is None or has_card(connection, guest_id):
        return
    lock_player(connection, player_id)
    hand_over_seats(connection, guest_id, name, player_id)
    hand_over_memberships(connection, guest_id, player_id)
    hand_over_admissions(connection, guest_id, player_id)
    # Unranked, or one could play as a guest and sign in only after wins.
    hand_over_games(connection, player_id, games.c.player_id == guest_id)
    hand_over_keys(connection, guest_id, player_id)
    hand_over_tries(connection, guest_id, player_id)
    hand_over_ticks(connection, guest_id, player_id)
    delete_player(connection, guest_id)
