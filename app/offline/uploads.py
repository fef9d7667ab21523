"""Storing games that were played offline. An upload can be repeated at any time, to no effect.

A browser sends a whole game, and its log is compared with the stored one:

- The stored log starts with it: there is nothing to do.
- It starts with the stored log: the rest is appended.
- They part: the game was continued in two places. The browser's branch gets a game of its own,
  whose id follows from the first entry that differs, so that the next upload finds it again.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection, insert, select

from app import clock
from app.db.bulk import insert_packed, pack_rows
from app.db.tables import games, hints, log
from app.errors import Conflict, Refusal
from app.ids import derived_id
from app.offline.deals import level_of
from app.offline.games import OfflineGame, Replayed, replay
from app.offline.owners import check_key
from app.play import milestones
from app.play.log import PackedRows, log_of
from app.play.moving import MOVE_FIELDS
from app.play.state import StoredGame
from app.play.stored import FIELDS, games_by_id, save
from app.players.identity import lock_player
from app.rules.history import MAX_VERSION

_MOST_BRANCHES = 100


class Plan(NamedTuple):
    """What an upload adds to a game, ready to be written."""

    key: str
    # As it is stored or, if it `is_new`, the row to insert.
    game: StoredGame
    is_new: bool
    # With the figures that the new entries lead to.
    after: StoredGame
    started_at: int | None
    new_entries: int
    rows: PackedRows
    new_hints: int
    hint_rows: str


def by_our_clock(times: Sequence[int], sent_at: int, now: int) -> list[int]:
    """A device's times, with their gaps. Its clock may be wrong, or have been set since."""
    error = now - sent_at if abs(now - sent_at) > clock.MINUTE else 0
    shift = min(error, now - max(times))
    return [max(at + shift, 0) for at in times]


def plan_upload(connection: Connection, player_id: int, key: str, kept: OfflineGame) -> Plan:
    """All the slow work, in a read: the replay, the search for its branch, and the new rows."""
    check_key(connection, player_id, key)
    played = replay(kept)
    game, is_new = _find_branch(connection, player_id, key, played)
    first, times = 0 if is_new else game.version + 1, kept["times"]
    hint_rows = _new_hints(connection, game, kept) if game.finished_at is None else []
    after = replace(game)
    if first < len(played.log):
        for at in times[max(first, 1) :]:
            after.run_clock(at)
        after.take_state(played.history)
        after.last_request, after.autoplay = played.game.last_request, played.game.autoplay
    return Plan(
        key=key,
        game=game,
        is_new=is_new,
        after=after,
        started_at=played.game.started_at,
        new_entries=max(0, len(played.log) - first),
        rows=PackedRows.of(played.log, times, played.history, first),
        new_hints=len(hint_rows),
        hint_rows=pack_rows(hint_rows),
    )


def store_upload(connection: Connection, plan: Plan) -> StoredGame | None:
    """The game, which now holds all of the upload. None if it has changed since the plan."""
    check_key(connection, plan.game.player_id, plan.key, hold=True)
    game = games_by_id(connection, [plan.game.id], lock=True).get(plan.game.id)
    if game is None and plan.is_new:
        game = _insert(connection, replace(plan.game))
    elif game is None or plan.is_new or _extent(game) != _extent(plan.game):
        return None
    if plan.started_at is not None:
        milestones.start(connection, game, plan.started_at)
    if plan.new_hints:
        insert_packed(connection, hints, game.number, plan.hint_rows)
        game.hints += plan.new_hints
        save(connection, [game], "hints")
    if plan.new_entries:
        plan.rows.store(connection, game)
        for name in (*MOVE_FIELDS, "autoplay", "status"):
            setattr(game, name, getattr(plan.after, name))
        save(connection, [game], *MOVE_FIELDS, "autoplay")
        if not game.playing:
            milestones.finish(connection, game, game.played_at)
    return game


def progress_of(connection: Connection, game: StoredGame) -> dict[str, object]:
    """What a browser's copy needs, to catch up with the game."""
    if not game.seed_known:
        raise Conflict(
            "seed_secret", "This game's deal was secret, so no browser has a copy of it."
        )
    logged = log_of(connection, game, game.version)
    return {
        "log": [str(entry) for entry, _ in logged],
        "times": [at for _, at in logged],
        "hints": [version for version in _hints_of(connection, game) if version <= game.version],
    }


def versions_of(connection: Connection, player_id: int, ids: Sequence[str]) -> dict[str, int]:
    mine = select(games.c.id, games.c.version).filter_by(player_id=player_id)
    return dict(connection.execute(mine.where(games.c.id.in_(ids))).all())


def _find_branch(
    connection: Connection, player_id: int, key: str, played: Replayed
) -> tuple[StoredGame, bool]:
    """The game whose log agrees with the upload's, and whether it has yet to be stored."""
    game_id, theirs = played.game.id, list(map(str, played.log))
    for _ in range(_MOST_BRANCHES):
        game = games_by_id(connection, [game_id]).get(game_id)
        if game is None:
            return _unplayed(
                connection, replace(played.game, id=game_id, player_id=player_id)
            ), True
        if not _is_same_deal(game, player_id, played.game):
            game_id = derived_id(f"{game_id} {key} {played.game.seed}")
        elif (fork := _fork(connection, game, theirs)) is not None:
            game_id = derived_id(f"{game_id} {fork} {theirs[fork]}")
        else:
            return game, False
    raise Refusal("too_many_branches", f"A game can part ways at most {_MOST_BRANCHES} times.")


def _is_same_deal(game: StoredGame, player_id: int, upload: StoredGame) -> bool:
    if game.player_id != player_id or not game.seed_known:
        return False
    return (game.rules, game.seed) == (upload.rules, upload.seed)


def _fork(connection: Connection, game: StoredGame, theirs: Sequence[str]) -> int | None:
    """The first version at which the two logs differ."""
    query = select(log.c.entry).filter_by(game_number=game.number).order_by(log.c.version)
    ours = connection.scalars(query.where(log.c.version <= min(game.version, len(theirs) - 1)))
    return next(
        (version for version, text in enumerate(ours.all()) if text != theirs[version]), None
    )


def _unplayed(connection: Connection, game: StoredGame) -> StoredGame:
    """Only the row. What counts a game happens as its log is added."""
    game.level = level_of(connection, game.rules, game.seed)
    game.winnable = game.level is not None
    game.started_at = game.finished_at = game.moved_at = game.ending = None
    game.millis = game.hints = 0
    return game


def _insert(connection: Connection, game: StoredGame) -> StoredGame:
    lock_player(connection, game.player_id)
    row = {name: getattr(game, name) for name in FIELDS if name != "number"}
    game.number = connection.scalars(insert(games).returning(games.c.number), row).one()
    return game


def _extent(game: StoredGame) -> tuple[int, ...]:
    """Entries and hints are only ever added, so their counts show any change."""
    return game.number, game.player_id, game.version, game.hints


def _hints_of(connection: Connection, game: StoredGame) -> list[int]:
    given = select(hints.c.version).filter_by(game_number=game.number).order_by(hints.c.ordinal)
    return list(connection.scalars(given))


def _new_hints(
    connection: Connection, game: StoredGame, kept: OfflineGame
) -> list[tuple[int, int, None, str, str, int]]:
    new = Counter(kept["hints"]) - Counter(_hints_of(connection, game))
    if game.hints + new.total() > MAX_VERSION:
        raise Refusal("too_many_hints", f"A game gives at most {MAX_VERSION:,} hints.")
    return [
        (ordinal, version, None, "Given offline.", "", kept["times"][version])
        for ordinal, version in enumerate(new.elements(), start=game.hints + 1)
    ]
