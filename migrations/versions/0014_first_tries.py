"""Which games began from another; how many of a review's moves hints chose; leftovers cleared."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column(
        "games", sa.Column("copied", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column(
        "reviews", sa.Column("hinted_moves", sa.Integer(), nullable=False, server_default="0")
    )
    correct_rows()


def correct_rows() -> None:
    # Copied moves were all logged at the moment of the deal.
    op.execute(
        """UPDATE games SET copied = true WHERE seed_known AND EXISTS (
            SELECT 1 FROM log
            WHERE game_number = games.number AND log.version = 1 AND log.at = games.created_at
        )"""
    )
    # No name that a player can choose has a key that starts with a space.
    of_deleted = """SELECT games.number FROM games JOIN players ON players.id = games.player_id
        WHERE name = 'Deleted player' AND name_key LIKE ' %'"""
    for table in ("reviews", "puzzles", "puzzle_sources"):
        op.execute(f"DELETE FROM {table} WHERE game_number IN ({of_deleted})")
    op.execute("DELETE FROM puzzle_tries WHERE puzzle NOT IN (SELECT number FROM puzzles)")
    with_hints = """SELECT number FROM games JOIN reviews ON game_number = number
        WHERE games.hints > 0 AND result IS NOT NULL"""
    for number in op.get_bind().scalars(sa.text(with_hints)).all():
        _count_hinted_moves(op.get_bind(), number)


def _count_hinted_moves(connection: sa.Connection, number: int) -> None:
    def run(query: str, **values: object) -> sa.CursorResult[Any]:
        return connection.execute(sa.text(query), {"game": number, **values})

    given = set(map(tuple, run("SELECT version, move FROM hints WHERE game_number = :game")))
    entries = run("SELECT entry FROM log WHERE game_number = :game ORDER BY version").scalars()
    was_hinted: list[bool] = []
    depth = 0
    for asked_at, entry in enumerate(entries.all()[1:]):
        move = entry.split()[0]
        if move not in ("undo", "redo", "resign"):
            was_hinted[depth:] = [(asked_at, move) in given or (asked_at, None) in given]
        depth += {"undo": -1, "resign": 0}.get(move, 1)
    if not (hinted := sum(was_hinted[:depth])):
        return
    found = json.loads(run("SELECT result FROM reviews WHERE game_number = :game").scalar_one())
    found["hinted_moves"] = hinted
    if found.get("summary", "").startswith("Won"):
        start = found["summary"] if found["mistakes"] else "Won, with help."
        found["summary"] = f"{start} Hints chose {hinted} of its {depth} moves."
    run(
        "UPDATE reviews SET hinted_moves = :hinted, result = :result WHERE game_number = :game",
        hinted=hinted,
        result=json.dumps(found),
    )
