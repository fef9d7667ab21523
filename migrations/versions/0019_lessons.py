"""Lessons that are ticked off, and puzzles with a theme and the moves that follow their answer."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("puzzles", sa.Column("sequel", sa.Text(), nullable=False, server_default=""))
    op.add_column("puzzles", sa.Column("theme", sa.Text()))
    op.create_table(
        "lesson_ticks",
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("lesson", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("done_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"],
            ["players.id"],
            name=op.f("fk_lesson_ticks_player_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("player_id", "lesson", "number", name=op.f("pk_lesson_ticks")),
    )
