"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "daily_deals",
        sa.Column("day", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("day", "game", name=op.f("pk_daily_deals")),
    )
    op.create_table(
        "players",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("password_hash", sa.Text(), nullable=True),
        sa.Column("recovery_hash", sa.Text(), nullable=True),
        sa.Column("preferences", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_players")),
        sa.UniqueConstraint("name_key", name=op.f("uq_players_name_key")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "races",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("options", sa.Text(), nullable=False),
        sa.Column("limit_seconds", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("starts_at", sa.BigInteger(), nullable=True),
        sa.Column("finished_at", sa.BigInteger(), nullable=True),
        sa.Column("rematch_id", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_races")),
    )
    op.create_index(op.f("ix_races_finished_at"), "races", ["finished_at"], unique=False)
    op.create_table(
        "winnable_deals",
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("options", sa.Text(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("game", "options", "seed", name=op.f("pk_winnable_deals")),
    )
    op.create_table(
        "devices",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("token_hash", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_devices_player_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_devices")),
        sa.UniqueConstraint("token_hash", name=op.f("uq_devices_token_hash")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_devices_player_id"), "devices", ["player_id"], unique=False)
    op.create_table(
        "games",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("options", sa.Text(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("rules_version", sa.Integer(), nullable=False),
        sa.Column("autoplay", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("seed_known", sa.Boolean(), nullable=False),
        sa.Column("ranked", sa.Boolean(), nullable=False),
        sa.Column("winnable", sa.Boolean(), nullable=False),
        sa.Column("shared", sa.Boolean(), nullable=False),
        sa.Column("day", sa.Text(), nullable=True),
        sa.Column("race_id", sa.Text(), nullable=True),
        sa.Column("challenge_id", sa.Text(), nullable=True),
        sa.Column("secret_until", sa.BigInteger(), nullable=True),
        sa.Column("counted", sa.Boolean(), nullable=False),
        sa.Column("started_at", sa.BigInteger(), nullable=True),
        sa.Column("finished_at", sa.BigInteger(), nullable=True),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("hints", sa.Integer(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("depth", sa.Integer(), nullable=False),
        sa.Column("height", sa.Integer(), nullable=False),
        sa.Column("moves", sa.Integer(), nullable=False),
        sa.Column("undos", sa.Integer(), nullable=False),
        sa.Column("score", sa.Integer(), nullable=False),
        sa.Column("millis", sa.BigInteger(), nullable=False),
        sa.Column("moved_at", sa.BigInteger(), nullable=True),
        sa.Column("last_request", sa.Text(), nullable=False),
        sa.Column("position", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_games_player_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_games")),
        sa.UniqueConstraint("id", name=op.f("uq_games_id")),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "ix_games_challenge_id",
        "games",
        ["challenge_id"],
        unique=False,
        sqlite_where=sa.text("challenge_id IS NOT NULL"),
        postgresql_where=sa.text("challenge_id IS NOT NULL"),
    )
    op.create_index(
        "ix_games_player_id_day",
        "games",
        ["player_id", "day"],
        unique=False,
        sqlite_where=sa.text("day IS NOT NULL"),
        postgresql_where=sa.text("day IS NOT NULL"),
    )
    op.create_index(
        op.f("ix_games_player_id_game_number"),
        "games",
        ["player_id", "game", "number"],
        unique=False,
    )
    op.create_index(
        op.f("ix_games_player_id_number"), "games", ["player_id", "number"], unique=False
    )
    op.create_index(
        op.f("ix_games_player_id_status_number"),
        "games",
        ["player_id", "status", "number"],
        unique=False,
    )
    op.create_index(
        "ix_games_race_id",
        "games",
        ["race_id"],
        unique=False,
        sqlite_where=sa.text("race_id IS NOT NULL"),
        postgresql_where=sa.text("race_id IS NOT NULL"),
    )
    op.create_table(
        "tallies",
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("played", sa.Integer(), nullable=False),
        sa.Column("won", sa.Integer(), nullable=False),
        sa.Column("streak", sa.Integer(), nullable=False),
        sa.Column("best_streak", sa.Integer(), nullable=False),
        sa.Column("best_score", sa.Integer(), nullable=True),
        sa.Column("best_millis", sa.BigInteger(), nullable=True),
        sa.Column("fewest_moves", sa.Integer(), nullable=True),
        sa.Column("other_played", sa.Integer(), nullable=False),
        sa.Column("other_won", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_tallies_player_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", "game", name=op.f("pk_tallies")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "win_rates",
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("period", sa.Text(), nullable=False),
        sa.Column("board", sa.Text(), nullable=False),
        sa.Column("merit", sa.BigInteger(), nullable=False),
        sa.Column("played", sa.Integer(), nullable=False),
        sa.Column("won", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_win_rates_player_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", "period", "board", name=op.f("pk_win_rates")),
        sqlite_with_rowid=False,
    )
    op.create_index(
        op.f("ix_win_rates_period_board_merit_player_id"),
        "win_rates",
        ["period", "board", "merit", "player_id"],
        unique=False,
    )
    op.create_table(
        "challenges",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("game_number", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_number"],
            ["games.number"],
            name=op.f("fk_challenges_game_number"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_challenges")),
    )
    op.create_index(op.f("ix_challenges_game_number"), "challenges", ["game_number"], unique=True)
    op.create_table(
        "high_scores",
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("period", sa.Text(), nullable=False),
        sa.Column("board", sa.Text(), nullable=False),
        sa.Column("merit", sa.BigInteger(), nullable=False),
        sa.Column("game_number", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_number"],
            ["games.number"],
            name=op.f("fk_high_scores_game_number"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_high_scores_player_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", "period", "board", name=op.f("pk_high_scores")),
        sqlite_with_rowid=False,
    )
    op.create_index(
        op.f("ix_high_scores_game_number"), "high_scores", ["game_number"], unique=False
    )
    op.create_index(
        op.f("ix_high_scores_period_board_merit_player_id"),
        "high_scores",
        ["period", "board", "merit", "player_id"],
        unique=False,
    )
    op.create_table(
        "hints",
        sa.Column("game_number", sa.BigInteger(), nullable=False),
        sa.Column("ordinal", sa.Integer(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("move", sa.Text(), nullable=True),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("plan", sa.Text(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_number"], ["games.number"], name=op.f("fk_hints_game_number"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_number", "ordinal", name=op.f("pk_hints")),
    )
    op.create_table(
        "log",
        sa.Column("game_number", sa.BigInteger(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("entry", sa.Text(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_number"], ["games.number"], name=op.f("fk_log_game_number"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_number", "version", name=op.f("pk_log")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "pairings",
        sa.Column("code_hash", sa.Text(), nullable=False),
        sa.Column("device_id", sa.BigInteger(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["device_id"], ["devices.id"], name=op.f("fk_pairings_device_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("code_hash", name=op.f("pk_pairings")),
    )
    op.create_index(op.f("ix_pairings_device_id"), "pairings", ["device_id"], unique=False)
    op.create_table(
        "racers",
        sa.Column("race_id", sa.Text(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("seen_at", sa.BigInteger(), nullable=False),
        sa.Column("game_number", sa.BigInteger(), nullable=True),
        sa.Column("place", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["game_number"],
            ["games.number"],
            name=op.f("fk_racers_game_number"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_racers_player_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["race_id"], ["races.id"], name=op.f("fk_racers_race_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("race_id", "player_id", name=op.f("pk_racers")),
    )
    op.create_index(op.f("ix_racers_game_number"), "racers", ["game_number"], unique=False)
    op.create_index(
        op.f("ix_racers_player_id_seen_at"), "racers", ["player_id", "seen_at"], unique=False
    )
    op.create_table(
        "reviews",
        sa.Column("game_number", sa.BigInteger(), nullable=False),
        sa.Column("claimed_at", sa.BigInteger(), nullable=False),
        sa.Column("progress", sa.Double(), nullable=False),
        sa.Column("result", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["game_number"],
            ["games.number"],
            name=op.f("fk_reviews_game_number"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("game_number", name=op.f("pk_reviews")),
    )
    op.create_table(
        "steps",
        sa.Column("game_number", sa.BigInteger(), nullable=False),
        sa.Column("depth", sa.Integer(), nullable=False),
        sa.Column("position", sa.Text(), nullable=False),
        sa.Column("moves", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_number"], ["games.number"], name=op.f("fk_steps_game_number"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_number", "depth", name=op.f("pk_steps")),
        sqlite_with_rowid=False,
    )
