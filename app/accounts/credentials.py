"""Names and passwords. Hashing happens before these operations, outside any transaction."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, exc, select, update

from app.accounts.pairing import withdraw_pairings
from app.contests.clubs.cards import has_card
from app.contests.races.seats import announce_races_of
from app.db.tables import admin_log, players
from app.errors import Conflict, NotSignedIn
from app.messages import _
from app.players.codes import code_hash, in_groups, new_code
from app.players.devices import sign_out_all
from app.players.identity import Player, lock_player
from app.players.names import clean_name, name_key, twin_key

_RECOVERY_CODE_LENGTH = 20


class NameTaken(Conflict):
    def __init__(self) -> None:
        super().__init__(
            "name_taken",
            _("Somebody already has that name. Choose another, or sign in if it is you."),
        )


class Credentials(NamedTuple):
    player_id: int
    password_hash: str | None


def credentials_of(connection: Connection, name: str) -> Credentials | None:
    query = select(players.c.id, players.c.password_hash)
    for key in dict.fromkeys([twin_key(name), name_key(name)]):
        if row := connection.execute(query.filter_by(name_key=key)).first():
            return Credentials(*row)
    return None


def check_name_free(connection: Connection, name: str, asker: int | None) -> None:
    holder = credentials_of(connection, name)
    if holder and holder.player_id != asker:
        raise NameTaken


def rename(connection: Connection, player_id: int, typed_name: str) -> None:
    name = clean_name(typed_name)
    try:
        connection.execute(
            update(players).filter_by(id=player_id).values(name=name, name_key=name_key(name))
        )
    except exc.IntegrityError:
        raise NameTaken from None
    announce_races_of(connection, player_id)


def open_account(connection: Connection, guest: Player, name: str, password_hash: str) -> str:
    """Give a guest a name and a password. Answers with their recovery code."""
    lock_player(connection, guest.id)
    if has_card(connection, guest.id):
        sign_out_all(connection, guest.id, but=guest.device_id)
    claim = update(players).filter_by(id=guest.id, password_hash=None)
    if not connection.execute(claim.values(password_hash=password_hash)).rowcount:
        raise Conflict(
            "has_account",
            _(
                "You already have an account. Its page gives you a new recovery code. "
                "Sign out to make another."
            ),
        )
    rename(connection, guest.id, name)
    return renew_recovery_code(connection, guest.id)


def renew_recovery_code(connection: Connection, player_id: int) -> str:
    code = new_code(_RECOVERY_CODE_LENGTH)
    connection.execute(
        update(players).filter_by(id=player_id).values(recovery_hash=code_hash(code))
    )
    return in_groups(code)


def change_password(connection: Connection, player: Player, password_hash: str) -> None:
    """Whoever knew the old password is signed out with it, and their pairing codes end."""
    connection.execute(update(players).filter_by(id=player.id).values(password_hash=password_hash))
    withdraw_pairings(connection, player.device_id)
    sign_out_all(connection, player.id, but=player.device_id)


def recover(connection: Connection, name: str, code: str, password_hash: str) -> tuple[int, str]:
    """Spend a recovery code on a new password. Answers with the player and their next code."""
    holder = credentials_of(connection, name)
    player_id = holder and connection.scalar(
        update(players)
        .filter_by(id=holder.player_id, recovery_hash=code_hash(code))
        .values(password_hash=password_hash, recovery_hash=None)
        .returning(players.c.id)
    )
    if player_id is None:
        raise NotSignedIn(
            "wrong_code",
            _(
                "That name and recovery code do not match. "
                "A code works once: if you have just used it, sign in with the new password."
            ),
        )
    sign_out_all(connection, player_id)
    return player_id, renew_recovery_code(connection, player_id)


def delete_player(connection: Connection, player_id: int) -> None:
    """Their devices, games and standings go with them. `erase_player` spares others' results."""
    sign_out_all(connection, player_id)
    about_them = update(admin_log).filter_by(player_id=player_id)
    connection.execute(about_them.values(player_name=None, detail=None))
    connection.execute(delete(players).filter_by(id=player_id))
