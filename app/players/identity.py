"""From a token to a player, and making guests."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, insert, select

from app import clock
from app.db.tables import devices, players
from app.db.upsert import insert_if_new
from app.errors import NotSignedIn
from app.generated_names import guest_name, name_to_show
from app.ids import new_id
from app.messages import _
from app.players.codes import token_hash
from app.players.devices import add_device
from app.players.names import name_key
from app.players.preferences import Preferences


@dataclass(frozen=True)
class Player:
    """A player, as known on one of their devices."""

    id: int
    name: str
    is_guest: bool
    device_id: int
    preferences: Preferences
    is_admin: bool = False


class SignedOut(NotSignedIn):
    def __init__(self) -> None:
        super().__init__(
            "not_signed_in", _("You are not signed in. Start a game or sign in first.")
        )


class SignedOutElsewhere(NotSignedIn):
    def __init__(self) -> None:
        super().__init__("signed_out", _("You were signed out. Sign in to continue."))


# Not a stand-in: see `new_stand_in`.
IS_SOMEBODY = ~players.c.name_key.startswith(" ")
IS_GUEST = players.c.password_hash.is_(None).label("is_guest")
_BY_TOKEN = (
    select(
        players.c.id,
        players.c.name,
        IS_GUEST,
        devices.c.id,
        players.c.preferences,
        players.c.is_admin,
    )
    .join_from(devices, players)
    .where(devices.c.token_hash == bindparam("hash"))
)
_OWNERS = select(devices.c.token_hash, devices.c.player_id).where(
    devices.c.token_hash.in_(bindparam("hashes", expanding=True))
)


def player_with_token(connection: Connection, token: str) -> Player | None:
    row = connection.execute(_BY_TOKEN, {"hash": token_hash(token)}).first()
    if row is None:
        return None
    player_id, name, is_guest, device_id, preferences, is_admin = row
    chosen = Preferences.model_validate_json(preferences)
    return Player(player_id, name_to_show(name, is_guest), is_guest, device_id, chosen, is_admin)


def name_of(connection: Connection, player_id: int) -> str:
    query = select(players.c.name, IS_GUEST).filter_by(id=player_id)
    return name_to_show(*connection.execute(query).one())


def has_account(connection: Connection, player_id: int) -> bool:
    return connection.scalar(select(players.c.password_hash).filter_by(id=player_id)) is not None


def owners_of_tokens(connection: Connection, hashes: Collection[str]) -> dict[str, int]:
    return dict(connection.execute(_OWNERS, {"hashes": list(hashes)}).all())


def create_guest(connection: Connection, device_label: str) -> tuple[Player, str]:
    """A new player, and the token of their first device."""
    player_id = new_guest(connection)
    device_id, token = add_device(connection, player_id, device_label)
    return Player(player_id, name_of(connection, player_id), True, device_id, Preferences()), token


def new_guest(connection: Connection) -> int:
    """With no device yet."""
    while True:
        name = guest_name()
        row = {"name": name, "name_key": name_key(name), "preferences": "{}"}
        if insert_if_new(connection, players, row | {"created_at": clock.now()}):
            break
    return int(connection.scalars(select(players.c.id).filter_by(name_key=row["name_key"])).one())


def new_stand_in(connection: Connection, name: str, bot_strength: str | None = None) -> int:
    """A player that nobody can be or name: it has no device, and no name's key starts so."""
    row = {"name": name, "name_key": f" {new_id()}", "preferences": "{}", "created_at": clock.now()}
    row |= {"hidden": True, "bot_strength": bot_strength}
    return int(connection.scalars(insert(players).returning(players.c.id), row).one())


def lock_player(connection: Connection, player_id: int) -> None:
    """Make others who change this player's things wait for this transaction."""
    query = select(players.c.id).filter_by(id=player_id).with_for_update(key_share=True)
    if connection.scalar(query) is None:
        raise SignedOut
