"""Storing games that were played offline. An upload can be repeated at any time, to no effect.

A browser sends a whole game, and its log is compared with the stored one:

- The stored log starts with it: there is nothing to do.
- It starts with the stored log: the rest is appended.
- The shorter one's last move was amended in the other: that one counts.
- They part: the game was continued in two places. The browser's branch gets a game of its own,
  whose id follows from the first entry that differs, so that the next upload finds it again.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from sqlalchemy import Connection, delete

from app import clock
from app.db.bulk import insert_packed, pack_rows
from app.db.tables import hints, log
from app.errors import Refusal
from app.ids import derived_id
from app.messages import ngettext
from app.offline.deals import level_of
from app.offline.downloads import hints_of, may_be_copied
from app.offline.games import OfflineGame, Replayed, replay
from app.offline.owners import check_key
from app.play import lifecycle
from app.play.dealing import insert_game
from app.play.hint_limit import check_room_for_hints
from app.play.log import PackedRows, written_entries
from app.play.moving import MOVE_FIELDS
from app.play.state import StoredGame
from app.play.stored import games_by_id, save
from app.rules.history import Entry
from app.rules.moves import Command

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
    # Whether the stored game will stand where the upload does.
    is_level: bool

    @property
    def changes_nothing(self) -> bool:
        return not (self.new_entries or self.new_hints) and self.after == self.game


def by_our_clock(times: Sequence[int], sent_at: int, now: int) -> list[int]:
    """A device's times, with their gaps. Its clock may be wrong, or have been set since."""
    error = now - sent_at if abs(now - sent_at) > clock.MINUTE else 0
    shift = min(error, now - max(times))
    return [max(at + shift, 0) for at in times]


def plan_upload(connection: Connection, player_id: int, key: str, kept: OfflineGame) -> Plan:
    """All the slow work, in a read: the replay, the search for its branch, and the new rows."""
    check_key(connection, player_id, key)
    played = replay(kept)
    game, first = _find_branch(connection, player_id, key, kept, played)
    is_new, times = first == 0, list(kept["times"])
    if not is_new and first == game.version:
        # An amended move keeps its moment, by which the stored clock has run.
        times[first] = game.played_at
    hint_rows = _new_hints(connection, game, kept) if game.finished_at is None else []
    after = replace(game)
    if game.playing and game.version < len(played.log):
        after.autoplay = played.game.autoplay
    if first < len(played.log):
        for at in times[1 if is_new else game.version + 1 :]:
            after.run_clock(at)
        after.take_state(played.history)
        after.last_request, after.autoplay = played.game.last_request, played.game.autoplay
    return Plan(
        key=key,
        game=game,
        is_new=is_new,
        after=after,
        started_at=_first_played(played.log, times, first, kept["hints"] if hint_rows else []),
        new_entries=max(0, len(played.log) - first),
        rows=PackedRows.of(played.log, times, played.history, first),
        new_hints=len(hint_rows),
        hint_rows=pack_rows(hint_rows),
        is_level=(after.version, after.position) == (played.game.version, played.game.position),
    )


def store_upload(connection: Connection, plan: Plan) -> StoredGame | None:
    """The game, which now holds all of the upload. None if it has changed since the plan."""
    check_key(connection, plan.game.player_id, plan.key, hold=True)
    game = games_by_id(connection, [plan.game.id], lock=True).get(plan.game.id)
    if game is None and plan.is_new:
        game = insert_game(connection, replace(plan.game))
    elif game is None or plan.is_new or _extent(game) != _extent(plan.game):
        return None
    if plan.started_at is not None:
        lifecycle.start(connection, game, plan.started_at)
    if plan.new_hints:
        insert_packed(connection, hints, game.number, plan.hint_rows)
        game.hints += plan.new_hints
        save(connection, [game], "hints")
    if plan.new_entries:
        if not plan.is_new and plan.after.version - plan.new_entries < game.version:
            # Its last entry is amended.
            connection.execute(delete(log).filter_by(game_number=game.number, version=game.version))
        plan.rows.store(connection, game)
        for name in (*MOVE_FIELDS, "autoplay", "status"):
            setattr(game, name, getattr(plan.after, name))
        save(connection, [game], *MOVE_FIELDS, "autoplay")
        if not game.playing:
            lifecycle.finish(connection, game, game.played_at)
    elif plan.after.autoplay != game.autoplay:
        game.autoplay = plan.after.autoplay
        save(connection, [game], "autoplay")
    return game


def _find_branch(
    connection: Connection, player_id: int, key: str, kept: OfflineGame, played: Replayed
) -> tuple[StoredGame, int]:
    """The game that the upload belongs to, and the first version to write: 0 for a new game."""
    game_id, parent = played.game.id, None
    named = kept.get("continues") or game_id
    copied = games_by_id(connection, [named]).get(named)
    if copied and _is_same_deal(copied, player_id, played.game):
        game_id = named
    for _ in range(_MOST_BRANCHES):
        game = games_by_id(connection, [game_id]).get(game_id)
        if game is None:
            new = replace(played.game, id=game_id, player_id=player_id, branch_of=parent)
            return _unplayed(connection, new), 0
        if not _is_same_deal(game, player_id, played.game):
            game_id = derived_id(f"{game_id} {key} {played.game.seed}")
            continue
        fork, ours = _fork(connection, game, played.log)
        if ours is None or _is_superseded(played, fork, ours, game):
            return game, game.version + 1
        if _amends(kept, played.log[fork], fork, ours, game):
            return game, fork
        game_id, parent = derived_id(f"{game_id} {fork} {played.log[fork]}"), game_id
    raise Refusal(
        "too_many_branches",
        ngettext(
            "A game can part ways at most {count} time.",
            "A game can part ways at most {count} times.",
            _MOST_BRANCHES,
        ),
    )


def _is_same_deal(game: StoredGame, player_id: int, upload: StoredGame) -> bool:
    if game.player_id != player_id or not may_be_copied(game):
        return False
    return (game.rules, game.seed) == (upload.rules, upload.seed)


def _fork(
    connection: Connection, game: StoredGame, theirs: Sequence[Entry]
) -> tuple[int, Entry | None]:
    """The first version at which the two logs differ, with the stored entry; or none."""
    ours = written_entries(connection, game, last=min(game.version, len(theirs) - 1))
    for version, text in enumerate(ours):
        if text != str(theirs[version]):
            return version, Entry.parse(text)
    return 0, None


def _is_superseded(played: Replayed, fork: int, ours: Entry, game: StoredGame) -> bool:
    """Whether the upload ends with a move that is stored with other autoplay, which stands."""
    if fork < played.game.version or ours.action != played.log[fork].action:
        return False
    return game.version > fork or not (ours.automatic and game.playing)


def _amends(kept: OfflineGame, theirs: Entry, fork: int, ours: Entry, game: StoredGame) -> bool:
    """Whether the stored game ends with a move that the browser has amended since."""
    if not (game.playing and 0 < fork == game.version):
        return False
    replaced = map(tuple, kept.get("replaced", []))
    return ours.action == theirs.action or (fork, str(ours.action)) in replaced


def _first_played(
    entries: Sequence[Entry], times: Sequence[int], first: int, hinted: Sequence[int]
) -> int | None:
    """By what is new alone: the moves that a game was restarted or imported with are no play."""
    made = (v for v in range(max(first, 1), len(entries)) if entries[v].action != Command.RESIGN)
    return next((times[version] for version in chain(made, hinted)), None)


def _unplayed(connection: Connection, game: StoredGame) -> StoredGame:
    """Only the row. What counts a game happens as its log is added."""
    game.level = level_of(connection, game.rules, game.seed)
    game.winnable = game.level is not None
    game.started_at = game.finished_at = game.moved_at = game.ending = None
    game.millis = game.hints = 0
    return game


def _extent(game: StoredGame) -> tuple[object, ...]:
    """These show any change to its entries and hints."""
    return game.number, game.player_id, game.version, game.position, game.hints


def _new_hints(
    connection: Connection, game: StoredGame, kept: OfflineGame
) -> list[tuple[int, int, None, str, str, int]]:
    new = Counter(kept["hints"]) - Counter(hints_of(connection, game))
    check_room_for_hints(game, new.total())
    return [
        (ordinal, version, None, "Given offline.", "", kept["times"][version])
        for ordinal, version in enumerate(new.elements(), start=game.hints + 1)
    ]
