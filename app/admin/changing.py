"""An administrator's changes to the site's settings."""

from sqlalchemy import Connection

from app.admin.log import Action, note
from app.admin.site_settings import (
    TOPIC,
    clean_contact,
    clean_notice,
    clean_site_name,
    store_settings,
    stored_settings,
)
from app.db.database import announce
from app.db.time_zones import choose_zone, chosen_zone, known_zone
from app.players.identity import Player


def change_site(
    connection: Connection,
    admin: Player,
    *,
    name: str | None,
    timezone: str | None,
    notice: str | None,
    contact: str | None,
    invite_only: bool | None,
) -> None:
    """None keeps a setting. Only what really changes is logged."""
    stored = stored_settings(connection, lock=True)
    for column, typed, clean, action in (
        ("name", name, clean_site_name, Action.SITE_NAME),
        ("notice", notice, clean_notice, Action.NOTICE),
        ("contact", contact, clean_contact, Action.CONTACT),
    ):
        if typed is not None and (text := clean(typed)) != getattr(stored, column):
            store_settings(connection, **{column: text})
            note(connection, admin, action, detail=text)
    if invite_only is not None and invite_only != stored.invite_only:
        store_settings(connection, invite_only=invite_only)
        note(connection, admin, Action.CLOSE_SITE if invite_only else Action.OPEN_SITE)
    # Last, since it also sets this process's clock, which a refusal would not roll back.
    if timezone is not None and (zone := known_zone(timezone)) != chosen_zone(connection):
        note(connection, admin, Action.TIME_ZONE, detail=zone)
        announce(connection, TOPIC)
        choose_zone(connection, zone)
