"""What a host has chosen for the whole site. The database keeps it, for every worker and node."""

import unicodedata
from dataclasses import dataclass

from sqlalchemy import Connection, select, update

from app.db.database import announce
from app.db.tables import site_settings
from app.errors import Refusal
from app.messages import _, ngettext

TOPIC = "site"
LONGEST_SITE_NAME = 40
LONGEST_NOTICE = 300
LONGEST_CONTACT = 200


@dataclass(frozen=True)
class SiteSettings:
    # In page titles, the header and on a Home Screen.
    name: str
    # For all, above every page but the table.
    notice: str
    # On the privacy page.
    contact: str
    invite_only: bool


def stored_settings(connection: Connection, lock: bool = False) -> SiteSettings:
    query = select(site_settings)
    row = connection.execute(query.with_for_update() if lock else query).mappings().one()
    return SiteSettings(**row)


def store_settings(connection: Connection, /, **changed: str | bool) -> None:
    connection.execute(update(site_settings).values(changed))
    announce(connection, TOPIC)


def clean_site_name(typed: str) -> str:
    name = _one_line(typed)
    if not 0 < len(name) <= LONGEST_SITE_NAME:
        raise Refusal(
            "bad_name",
            ngettext(
                "A site's name is 1 to {count} character long.",
                "A site's name is 1 to {count} characters long.",
                LONGEST_SITE_NAME,
            ),
        )
    return name


def clean_notice(typed: str) -> str:
    if len(notice := _one_line(typed)) > LONGEST_NOTICE:
        raise Refusal(
            "bad_notice",
            ngettext(
                "A notice is at most {count} character long.",
                "A notice is at most {count} characters long.",
                LONGEST_NOTICE,
            ),
        )
    return notice


def clean_contact(typed: str) -> str:
    if len(contact := _one_line(typed)) > LONGEST_CONTACT:
        raise Refusal(
            "bad_contact",
            ngettext(
                "A contact line is at most {count} character long.",
                "A contact line is at most {count} characters long.",
                LONGEST_CONTACT,
            ),
        )
    return contact


def _one_line(typed: str) -> str:
    line = " ".join(typed.split())
    for char in line:
        if unicodedata.category(char) in ("Cc", "Cs"):
            raise Refusal(
                "bad_text",
                _(
                    "A setting cannot hold the invisible character U+{code}.",
                    code=f"{ord(char):04X}",
                ),
            )
    return line
