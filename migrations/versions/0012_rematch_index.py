"""Finding the race that a rematch follows."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    where = sa.text("rematch_id IS NOT NULL")
    op.create_index(
        "ix_races_rematch_id", "races", ["rematch_id"], sqlite_where=where, postgresql_where=where
    )
