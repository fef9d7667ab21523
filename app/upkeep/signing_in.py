"""Signing a device in, and bringing along what its guest has played."""

from sqlalchemy import Connection, select, update

from app.db.tables import games, players, racers
from app.play import milestones
from app.play.stored import SELECT_GAMES, StoredGame
from app.players.accounts import delete_player
from app.players.devices import add_device
from app.players.identity import Player, lock_player


def sign_in(connection: Connection, player_id: int, caller: Player | None, user_agent: str) -> str:
    """A token for this player, on the device that `caller` was using."""
    if caller and caller.is_guest and caller.id != player_id:
        _absorb_guest(connection, caller.id, player_id)
    lock_player(connection, player_id)
    return add_device(connection, player_id, user_agent)[1]


def _absorb_guest(connection: Connection, guest_id: int, player_id: int) -> None:
    # Held from here on, so that nothing new is dealt to a guest who is about to go.
    still_a_guest = select(players.c.id).filter_by(id=guest_id, password_hash=None)
    if connection.scalar(still_a_guest.with_for_update()) is None:
        return
    # Unranked, or one could play as a guest and sign in only after wins.
    adopted = {"player_id": player_id, "ranked": False, "counted": False}
    adoption = update(games).filter_by(player_id=guest_id).values(adopted)
    theirs = connection.execute(adoption.returning(*SELECT_GAMES.selected_columns)).all()
    already_in = select(racers.c.race_id).filter_by(player_id=player_id).correlate(None)
    seats = update(racers).filter_by(player_id=guest_id).where(racers.c.race_id.not_in(already_in))
    connection.execute(seats.values(player_id=player_id))
    delete_player(connection, guest_id)
    lock_player(connection, player_id)
    for row in theirs:
        milestones.recount(connection, StoredGame(*row))
