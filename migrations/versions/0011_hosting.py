"""The site's time zones and secret, a row for health checks, and the mark of a restored dump."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("installation", sa.Column("written_by", sa.Text()))
    op.add_column("installation", sa.Column("secret", sa.Text()))
    op.execute(f"UPDATE installation SET secret = '{secrets.token_hex(16)}'")
    op.create_table(
        "health_check",
        sa.Column("at", sa.BigInteger(), nullable=False, autoincrement=False),
        sa.PrimaryKeyConstraint("at", name=op.f("pk_health_check")),
    )
    op.execute("INSERT INTO health_check VALUES (0)")
    op.create_table(
        "time_zones",
        sa.Column("since", sa.BigInteger(), nullable=False, autoincrement=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("since", name=op.f("pk_time_zones")),
    )
    # Where games were played, only the host knows the zone, and gives it at the next start.
    op.execute("INSERT INTO time_zones SELECT 0, 'UTC' WHERE NOT EXISTS (SELECT 1 FROM games)")
