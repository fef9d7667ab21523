"""Administrators and their log, the site's settings, and its invitations."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column(
        "players", sa.Column("is_admin", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    settings = op.create_table(
        "site_settings",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("notice", sa.Text(), nullable=False),
        sa.Column("contact", sa.Text(), nullable=False),
        sa.Column("invite_only", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.PrimaryKeyConstraint("name", name="pk_site_settings"),
    )
    op.bulk_insert(settings, [{"name": "Patience", "notice": "", "contact": ""}])
    op.create_table(
        "site_codes",
        sa.Column("code_hash", sa.Text(), nullable=False),
        sa.Column("purpose", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("code_hash", name="pk_site_codes"),
    )
    op.create_table(
        "admin_log",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("admin_name", sa.Text()),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("player_id", sa.BigInteger()),
        sa.Column("player_name", sa.Text()),
        sa.Column("detail", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_admin_log"),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_admin_log_player_id", ondelete="SET NULL"
        ),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_admin_log_player_id", "admin_log", ["player_id"])
