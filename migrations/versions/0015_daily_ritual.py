"""A daily deal for each preset; retries; awards and days won, which the server fills in."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column(
        "games", sa.Column("retry", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    with op.batch_alter_table("daily_deals") as deals:
        deals.add_column(sa.Column("options", sa.Text(), nullable=False, server_default=""))
        deals.drop_constraint("pk_daily_deals", type_="primary")
        deals.create_primary_key("pk_daily_deals", ["day", "game", "options"])
    _create_for_players("awards", "award", sa.Column("earned_at", sa.BigInteger(), nullable=False))
    _create_for_players(
        "days_won",
        "day",
        sa.Column("won_at", sa.BigInteger(), nullable=False),
        sa.Column("in_time", sa.Boolean(), nullable=False),
    )


def _create_for_players(table: str, key: str, *columns: sa.schema.SchemaItem) -> None:
    op.create_table(
        table,
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column(key, sa.Text(), nullable=False),
        *columns,
        sa.PrimaryKeyConstraint("player_id", key, name=f"pk_{table}"),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=f"fk_{table}_player_id", ondelete="CASCADE"
        ),
        sqlite_with_rowid=False,
    )
