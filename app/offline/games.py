"""A game as a browser keeps it, and its replay. The server and the browser share this."""

from typing import NamedTuple, NotRequired, TypedDict

from app.errors import Refusal
from app.ids import derived_id
from app.messages import _
from app.play.state import StoredGame
from app.play.turns import ending_of
from app.rules.game import Game
from app.rules.games import game_for
from app.rules.history import Entry, History
from app.rules.moves import Command
from app.rules.options import format_options, parse_options
from app.rules.record import read_record, write_record
from app.rules.seeds import parse_seed

# Stored with a game, each way, so that Undo works while Python is still starting.
STORED_STEPS = 2


class OfflineGame(TypedDict):
    """Browsers hold these across upgrades: a field may be added with a default, and no more."""

    # Random. The game's id is a hash of it, so that nobody can choose an id.
    nonce: str
    game: str
    options: str
    seed: str
    rules_version: int
    autoplay: str
    # That of a winnable deal, and the one that the player wanted.
    level: str | None
    asked_level: str | None
    # An entry for each version, the deal's first, and the time of each.
    log: list[str]
    times: list[int]
    # The version at which each hint was given.
    hints: list[int]
    # Each move that another has replaced, with its version: the server may have got it before.
    replaced: NotRequired[list[tuple[int, str]]]
    # The id of the stored game that this is a copy of.
    continues: NotRequired[str | None]
    from_link: NotRequired[bool]


class Replayed(NamedTuple):
    game: StoredGame
    history: History
    log: list[Entry]


def _undealt(kept: OfflineGame) -> StoredGame:
    """Nobody's yet, and unranked: whoever holds the seed knows every card."""
    return StoredGame(
        number=0,
        id=derived_id(kept["nonce"]),
        player_id=0,
        game=kept["game"],
        options=kept["options"],
        seed=kept["seed"],
        autoplay=kept["autoplay"],
        created_at=kept["times"][0],
        rules_version=kept["rules_version"],
        seed_known=True,
        winnable=kept["level"] is not None,
        level=kept["level"],
        asked_level=kept["asked_level"],
        from_link=kept.get("from_link", False),
    )


def replay(kept: OfflineGame) -> Replayed:
    """Check a game whole, as any record is checked, and work out its figures."""
    game = _undealt(kept)
    game.check_rules()
    rules = game_for(game.game, parse_options(game.options.split()))
    seed, entries = parse_seed(game.seed, rules.table.pack), list(map(Entry.parse, kept["log"]))
    actions = [entry.action for entry in entries]
    if actions[0] is not None or None in actions[1:] or len(entries) != len(kept["times"]):
        raise Refusal(
            "bad_log", _("A log has an entry and a time for each version, from the deal.")
        )
    game.seed, log, history = read_record(write_record(rules, seed, entries))
    if any(version > history.version for version in kept["hints"]):
        raise Refusal("bad_log", _("A hint is noted for a version that the game has not reached."))
    game.game, game.options = rules.id, format_options(rules.named_options)
    game.take_state(history)
    for at in kept["times"][1:]:
        game.run_clock(at)
    game.last_request, game.hints = str(log[-1].action or ""), len(kept["hints"])
    if history.version and log[1].action is not Command.RESIGN:
        game.started_at = kept["times"][1]
    elif game.hints:
        game.started_at = game.created_at
    note_ending(game)
    return Replayed(game, history, log)


def sample_game(rules: Game) -> StoredGame:
    """Stands in for a browser's own, in the table page that it keeps for these rules."""
    options = format_options(rules.named_options)
    game = StoredGame(0, derived_id(""), 0, rules.id, options, "1", "off", created_at=0)
    game.take_state(History.deal(rules, game.seed))
    return game


def note_ending(game: StoredGame) -> None:
    if not game.playing:
        game.finished_at, game.ending = game.played_at, ending_of(game).value
