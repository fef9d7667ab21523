"""A device that several guests take turns at. It remembers each, from their first card there."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select

from app.accounts.signing_in import Browser
from app.contests.clubs.club import IS_MEMBER
from app.db.tables import club_members, device_players, players
from app.db.upsert import insert_if_new
from app.errors import Refusal
from app.generated_names import name_to_show
from app.messages import _
from app.players.devices import add_device, give_device
from app.players.identity import Player, lock_player, player_with_token
from app.players.names import name_key


class DevicePlayer(NamedTuple):
    id: int
    # Their nickname and their first club, if they have one.
    name: str
    club_id: str | None


def players_of_device(connection: Connection, device_id: int) -> list[DevicePlayer]:
    """Never an account: that needs its password."""
    first = select(func.min(club_members.c.id)).where(club_members.c.player_id == players.c.id)
    is_first = club_members.c.id == first.where(IS_MEMBER).correlate(players).scalar_subquery()
    query = (
        select(*players.c["id", "name"], *club_members.c["nickname", "club_id"])
        .select_from(device_players.join(players).outerjoin(club_members, is_first))
        .where(device_players.c.device_id == device_id, players.c.password_hash.is_(None))
    )
    found = (
        DevicePlayer(row.id, row.nickname or name_to_show(row.name), row.club_id)
        for row in connection.execute(query)
    )
    return sorted(found, key=lambda player: name_key(player.name))


def switch_player(connection: Connection, player_id: int, browser: Browser) -> str:
    """To somebody whom this device remembers."""
    # Held first, so that their card is not replaced in between.
    connection.execute(select(players.c.id).filter_by(id=player_id).with_for_update(key_share=True))
    if player_id not in _remembered(connection, browser.player):
        raise Refusal("not_on_device", _("This device needs that player’s card again."))
    return take_turn_at_device(connection, player_id, browser)


def take_turn_at_device(connection: Connection, player_id: int, browser: Browser) -> str:
    """Gives the token. The guest who was here is neither lost nor merged: they can switch back.

    A browser keeps its cookie, so an answer that never arrives loses nobody.
    """
    lock_player(connection, player_id)
    everybody = {player_id, *_remembered(connection, browser.player)}
    if browser.player and browser.player.is_guest:
        everybody.add(browser.player.id)
    if browser.cookie and (held := player_with_token(connection, browser.cookie)):
        device_id, token = held.device_id, browser.cookie
        give_device(connection, device_id, player_id)
    else:
        device_id, token = add_device(connection, player_id, browser.label)
    for each in everybody:
        insert_if_new(connection, device_players, {"device_id": device_id, "player_id": each})
    return token


def _remembered(connection: Connection, caller: Player | None) -> list[int]:
    return [each.id for each in players_of_device(connection, caller.device_id)] if caller else []
