"""Which game each branch split off from."""

import hashlib
from collections import defaultdict
from itertools import permutations

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
# A branch and its original were dealt offline, so they share a player and a known deal.
_ALIKE = sa.text(
    """SELECT number, id, player_id, game, options, seed FROM games
    WHERE seed_known AND (player_id, game, options, seed) IN (
        SELECT player_id, game, options, seed FROM games
        WHERE seed_known AND player_id IN (SELECT player_id FROM offline_keys)
        GROUP BY player_id, game, options, seed HAVING count(*) > 1
    )"""
)
_LOG = sa.text("SELECT entry FROM log WHERE game_number = :number ORDER BY version")
_MARK = sa.text("UPDATE games SET branch_of = :parent WHERE id = :branch")


def _branch_id(parent: str, ours: list[str], theirs: list[str]) -> str | None:
    """A branch's id follows from the first entry in which it differs."""
    for version, (our, their) in enumerate(zip(ours, theirs, strict=False)):
        if our != their:
            digest = hashlib.sha256(f"{parent} {version} {their}".encode()).digest()
            return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in digest[:14])
    return None


def upgrade() -> None:
    op.add_column("games", sa.Column("branch_of", sa.Text()))
    connection = op.get_bind()
    groups = defaultdict(list)
    for number, game_id, *deal in connection.execute(_ALIKE).all():
        groups[tuple(deal)].append((game_id, number))
    for group in groups.values():
        logs = {id_: list(connection.scalars(_LOG, {"number": n})) for id_, n in group}
        for parent, branch in permutations(logs, 2):
            if _branch_id(parent, logs[parent], logs[branch]) == branch:
                connection.execute(_MARK, {"parent": parent, "branch": branch})
