"""Clubs, with their members, rounds and results; and the players of a shared device."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"

_SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def _refers(table: str, column: str, target: str, rule: str = "CASCADE") -> sa.ForeignKeyConstraint:
    name = op.f(f"fk_{table}_{column}")
    return sa.ForeignKeyConstraint([column], [target], name=name, ondelete=rule)


def _index(table: str, *columns: str, unique: bool = False) -> None:
    op.create_index(op.f(f"ix_{table}_{'_'.join(columns)}"), table, columns, unique=unique)


def _create_links(table: str, targets: dict[str, str], *others: sa.Column[Any]) -> None:
    """A table whose key is its first two references."""
    op.create_table(
        table,
        *_required(sa.BigInteger(), *targets),
        *others,
        *(_refers(table, column, target) for column, target in targets.items()),
        sa.PrimaryKeyConstraint(*list(targets)[:2], name=op.f(f"pk_{table}")),
        sqlite_with_rowid=False,
    )
    for column in list(targets)[1:]:
        _index(table, column)


def upgrade() -> None:
    op.create_table(
        "clubs",
        *_required(sa.Text(), "id", "name", "code"),
        *_required(sa.BigInteger(), "organiser_id"),
        *_required(sa.Text(), "games"),
        sa.Column("level", sa.Text()),
        *_required(sa.Integer(), "deals"),
        _flag("closed"),
        _refers("clubs", "organiser_id", "players.id"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_clubs")),
        sa.UniqueConstraint("code", name=op.f("uq_clubs_code")),
    )
    _index("clubs", "organiser_id")
    op.create_table(
        "club_members",
        *_required(_SERIAL, "id"),
        *_required(sa.Text(), "club_id"),
        sa.Column("player_id", sa.BigInteger()),
        *_required(sa.Text(), "nickname"),
        *_required(sa.BigInteger(), "joined_at"),
        sa.Column("left_at", sa.BigInteger()),
        sa.Column("card_hash", sa.Text()),
        _refers("club_members", "club_id", "clubs.id"),
        _refers("club_members", "player_id", "players.id", "SET NULL"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_club_members")),
        sa.UniqueConstraint("card_hash", name=op.f("uq_club_members_card_hash")),
        sqlite_autoincrement=True,
    )
    _index("club_members", "club_id", "left_at")
    _index("club_members", "player_id")
    op.create_table(
        "club_rounds",
        *_required(_SERIAL, "id"),
        *_required(sa.Text(), "club_id"),
        *_required(sa.Integer(), "number"),
        *_required(sa.BigInteger(), "opened_at", "ends_at"),
        _flag("is_over"),
        _refers("club_rounds", "club_id", "clubs.id"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_club_rounds")),
        sqlite_autoincrement=True,
    )
    _index("club_rounds", "club_id", "number", unique=True)
    _index("club_rounds", "is_over", "club_id")
    op.create_table(
        "club_deals",
        *_required(_SERIAL, "id"),
        *_required(sa.BigInteger(), "round_id"),
        *_required(sa.Integer(), "number"),
        *_required(sa.Text(), "game", "options"),
        sa.Column("level", sa.Text()),
        sa.Column("seed", sa.Text()),
        _refers("club_deals", "round_id", "club_rounds.id"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_club_deals")),
        sqlite_autoincrement=True,
    )
    _index("club_deals", "round_id", "number", unique=True)
    _create_links(
        "club_tries",
        {"deal_id": "club_deals.id", "member_id": "club_members.id", "game_number": "games.number"},
        sa.Column("points", sa.Integer()),
        sa.Column("won", sa.Boolean()),
    )
    _create_links(
        "club_results",
        {"round_id": "club_rounds.id", "member_id": "club_members.id"},
        *_required(sa.Integer(), "points"),
    )
    _create_links("device_players", {"device_id": "devices.id", "player_id": "players.id"})
