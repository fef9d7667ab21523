"""A row for each contest in place of columns of its games; nicknames; larger and closed rooms."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

_OLD_INDEXES = ("player_id_day", "player_id_past_day", "race_id", "challenge_id")
_OLD_COLUMNS = (
    *("day", "past_day", "race_id", "challenge_id", "retry"),
    *("secret_until", "board_closes_at", "race_starts_at", "race_ends_at"),
)
_DAILY_KIND = "CASE WHEN retry THEN 'retry' ELSE 'daily' END"
_CONTEST_ID = f"""coalesce(
    {_DAILY_KIND} || ' ' || day || ' ' || CAST(secret_until AS TEXT),
    'race ' || race_id,
    'challenge ' || challenge_id
)"""


def upgrade() -> None:
    _create_tables()
    for column in ("contest_id", "deal_day", "nickname"):
        op.add_column("games", sa.Column(column, sa.Text()))
    op.add_column("games", _flag("handed_over"))
    op.add_column("challenges", _flag("second_try"))
    op.add_column("challenges", sa.Column("pace", sa.Text()))
    op.add_column("races", sa.Column("seats", sa.Integer(), nullable=False, server_default="8"))
    op.add_column("races", sa.Column("audience", sa.Text()))
    op.add_column("racers", sa.Column("nickname", sa.Text()))
    _fill_contests()
    _mark_second_tries()
    for index in _OLD_INDEXES:
        op.drop_index(f"ix_games_{index}", "games")
    with op.batch_alter_table("games", table_kwargs={"sqlite_autoincrement": True}) as games:
        for column in _OLD_COLUMNS:
            games.drop_column(column)
        games.create_foreign_key("fk_games_contest_id", "contests", ["contest_id"], ["id"])
    _index_where_set("games", "player_id", "deal_day")
    _index_where_set("games", "contest_id")
    _index_where_set("contests", "source_game")
    _index_where_set("races", "audience")


def _create_tables() -> None:
    op.create_table(
        "contests",
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("id", "kind", "subject")),
        sa.Column("audience", sa.Text()),
        *(sa.Column(name, sa.BigInteger()) for name in ("opens_at", "closes_at", "secret_until")),
        *map(_flag, ("stops_play", "live", "hints", "one_try")),
        sa.Column("source_game", sa.BigInteger()),
        sa.PrimaryKeyConstraint("id", name="pk_contests"),
        sqlite_with_rowid=False,
    )
    _create_for_players("audiences", "name", sa.Column("nickname", sa.Text()))
    of_a_race = sa.ForeignKeyConstraint(
        ["race_id"], ["races.id"], name="fk_race_removals_race_id", ondelete="CASCADE"
    )
    _create_for_players("race_removals", "race_id", of_a_race)


def _fill_contests() -> None:
    # A guest's daily deal had lost its closing time when the guest signed in.
    op.execute(f"""
        UPDATE games SET
            contest_id = {_CONTEST_ID},
            deal_day = coalesce(day, past_day),
            handed_over = (day IS NOT NULL AND board_closes_at IS NULL)
        WHERE coalesce(day, past_day, race_id, challenge_id) IS NOT NULL
    """)
    op.execute(f"""
        INSERT INTO contests (id, kind, subject, closes_at, secret_until, hints)
        SELECT DISTINCT contest_id, {_DAILY_KIND}, day, secret_until, secret_until, retry
        FROM games WHERE day IS NOT NULL
    """)
    op.execute("""
        INSERT INTO contests (
            id, kind, subject, audience,
            opens_at, closes_at, secret_until, stops_play, live, one_try
        )
        SELECT
            contest_id, 'race', race_id, 'everybody',
            min(race_starts_at), max(race_ends_at), max(secret_until), true, true, true
        FROM games WHERE race_id IS NOT NULL GROUP BY contest_id, race_id
    """)
    # An earlier release deleted a challenge with its sender, and kept the tries.
    op.execute("""
        INSERT INTO contests (id, kind, subject, audience, one_try, source_game)
        SELECT 'challenge ' || known.id, 'challenge', known.id, 'finishers', true, game_number
        FROM (
            SELECT id FROM challenges
            UNION SELECT challenge_id FROM games WHERE challenge_id IS NOT NULL
        ) AS known
        LEFT JOIN challenges ON challenges.id = known.id
    """)


def _mark_second_tries() -> None:
    op.execute("""
        UPDATE challenges SET second_try = true WHERE EXISTS (
            SELECT 1 FROM games AS sent
            WHERE sent.number = challenges.game_number AND (sent.copied OR (
                (sent.started_at IS NOT NULL OR sent.height > 0)
                AND (sent.branch_of IS NOT NULL OR EXISTS (
                    SELECT 1 FROM games AS other
                    WHERE other.player_id = sent.player_id AND other.game = sent.game
                    AND other.options = sent.options AND other.seed = sent.seed
                    AND other.branch_of IS NULL
                    AND (other.started_at IS NOT NULL OR other.height > 0)
                    AND (coalesce(other.started_at, other.created_at), other.number)
                        < (coalesce(sent.started_at, sent.created_at), sent.number)
                ))
            ))
        )
    """)


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def _index_where_set(table: str, *columns: str) -> None:
    where = sa.text(f"{columns[-1]} IS NOT NULL")
    name = f"ix_{table}_{'_'.join(columns)}"
    op.create_index(name, table, columns, sqlite_where=where, postgresql_where=where)


def _create_for_players(table: str, key: str, *more: sa.schema.SchemaItem) -> None:
    op.create_table(
        table,
        sa.Column(key, sa.Text(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        *more,
        sa.PrimaryKeyConstraint(key, "player_id", name=f"pk_{table}"),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=f"fk_{table}_player_id", ondelete="CASCADE"
        ),
        sqlite_with_rowid=False,
    )
    op.create_index(f"ix_{table}_player_id", table, ["player_id"])
