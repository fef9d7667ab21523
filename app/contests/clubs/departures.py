"""What becomes of a player's clubs when they are deleted, or are a guest who signs in.

The caller holds those clubs.
"""

from sqlalchemy import Connection, select, update

from app.contests.clubs.club import StoredClub, clubs_where, has_member, member_in, members_of
from app.contests.clubs.members import retire
from app.contests.clubs.organising import disband
from app.db.tables import club_members, club_tries, clubs
from app.players.identity import has_account


def leave_all_clubs(connection: Connection, player_id: int, nameless: str) -> None:
    """Past rounds keep their points, under that name."""
    for club in clubs_where(connection, has_member(player_id)):
        if club.organiser_id == player_id and not _pass_on(connection, club):
            disband(connection, club)
        elif member := member_in(connection, club.id, player_id):
            retire(connection, club, member)
    theirs = update(club_members).filter_by(player_id=player_id)
    connection.execute(theirs.values(player_id=None, nickname=nameless))


def hand_over_memberships(connection: Connection, guest_id: int, player_id: int) -> None:
    """Where both are members, the account stays one, and gets the tries that it has not had."""
    for club in clubs_where(connection, has_member(guest_id)):
        guest, own = (member_in(connection, club.id, each) for each in (guest_id, player_id))
        if guest and own:
            tried = select(club_tries.c.deal_id).filter_by(member_id=own.id).correlate(None)
            unscored = update(club_tries).filter_by(member_id=guest.id, points=None)
            only_guests = unscored.where(club_tries.c.deal_id.not_in(tried))
            connection.execute(only_guests.values(member_id=own.id))
            retire(connection, club, guest)
    theirs = update(club_members).filter_by(player_id=guest_id)
    connection.execute(theirs.values(player_id=player_id))


def _pass_on(connection: Connection, club: StoredClub) -> bool:
    """Never to a member who was given a card: a pupil must not inherit the cards of a class."""
    for member in members_of(connection, club.id):
        is_other = member.player_id != club.organiser_id
        if is_other and not member.card_hash and has_account(connection, member.player_id):
            handing_over = update(clubs).filter_by(id=club.id)
            connection.execute(handing_over.values(organiser_id=member.player_id))
            return True
    return False
