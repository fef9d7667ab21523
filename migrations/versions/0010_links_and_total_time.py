"""Which games a link dealt; and a player's fastest win by the clock of the boards."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column(
        "games", sa.Column("from_link", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    # As on the boards, a win at under 150 ms a request does not count.
    op.execute(
        """UPDATE tallies SET best_millis = (
            SELECT min(finished_at - created_at) FROM games
            WHERE games.player_id = tallies.player_id AND games.game = tallies.game
            AND counted AND ranked AND status = 'won'
            AND millis >= 150 * version AND finished_at - created_at >= 150 * version
        ) WHERE won > 0"""
    )
