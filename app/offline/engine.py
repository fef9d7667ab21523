"""What a browser's worker runs: the table's requests, answered by the server's own code.

The browser's storage is the truth. Each request brings its game along, and each answer the game to
store, so nothing here is lost with the worker.
"""

import gettext
import json
import secrets
from collections.abc import Callable
from copy import deepcopy
from typing import Any

from app import clock
from app.errors import Refusal
from app.formats.deals import read_deal
from app.messages import ENGLISH, Translator
from app.offline.games import STORED_STEPS, OfflineGame, Replayed, note_ending, replay
from app.play.nearby_steps import steps_around
from app.play.presenting import present
from app.play.turns import Stale, amend_turn, is_amendment, is_new, objection, take_turn
from app.rules import RULES_VERSION
from app.rules.autoplay import Autoplay
from app.rules.cards import find_card
from app.rules.errors import RulesError
from app.rules.games import game_for
from app.rules.history import History
from app.rules.moves import Command, Move, parse_action, parse_move
from app.rules.options import format_options, parse_options
from app.solver import hints

Answer = dict[str, Any]


class Engine:
    """Remembers the latest game, so that a move need not replay the log."""

    def __init__(self, language: dict[str, Any] | None = None) -> None:
        """`language` is the bundle's language.json. Without it, the text is plain English."""
        self._translator: Translator = ENGLISH
        if language:
            plural_index = gettext.c2py(language.pop("plural_rule"))
            self._translator = Translator(plural_index=plural_index, **language)
        self._latest: tuple[OfflineGame, Replayed] | None = None
        # The latest hint's line, by the game and the version that it starts from.
        self._plans: dict[tuple[str, int], tuple[Move, ...]] = {}

    def answer(self, request: str) -> str:
        """From JSON to JSON. A refusal has the API's form."""
        given = json.loads(request)
        operation: Callable[..., Answer] = getattr(self, given.pop("operation"))
        try:
            return json.dumps(self._translator.data(operation(**given)))
        except (Refusal, RulesError) as error:
            refusal: Answer = {"error": {"code": error.code, "message": str(error)}}
            if isinstance(error, Stale):
                refusal["game"] = present(error.game)
            return json.dumps(self._translator.data(refusal))

    def variant(self, game: str, options: list[str]) -> Answer:
        """A game and its options as they are stored. Options are written like `draw:3`."""
        rules = game_for(game, parse_options(options, separator=":"))
        return {"game": rules.id, "options": format_options(rules.named_options)}

    def deal(
        self,
        game: str,
        options: str,
        seed: str,
        autoplay: str,
        level: str | None = None,
        asked_level: str | None = None,
        from_link: bool = False,
    ) -> Answer:
        """An empty seed asks for a fresh shuffle."""
        rules = game_for(game, parse_options(options.split()))
        seed = read_deal(rules, seed) if seed.strip() else f"x{secrets.token_hex(16)}"
        entry = History.deal(rules, seed).request(None, Autoplay(autoplay))
        kept = OfflineGame(
            nonce=secrets.token_hex(16),
            game=game,
            options=options,
            seed=seed,
            rules_version=RULES_VERSION,
            autoplay=autoplay,
            asked_level=asked_level,
            level=level,
            from_link=from_link,
            log=[str(entry)],
            times=[clock.now()],
            hints=[],
        )
        return self.read(kept)

    def read(self, kept: OfflineGame) -> Answer:
        game, history, _ = self._open(kept)
        near = steps_around(game, lambda first, last: history.line, STORED_STEPS)
        return {"kept": kept, "game": present(game), "steps": near}

    def move(
        self,
        kept: OfflineGame,
        move: str,
        version: int,
        hold: bool = False,
        replaces: str | None = None,
    ) -> Answer:
        game, history, _ = opened = self._open(kept)
        action, now = parse_action(move), clock.now()
        if is_amendment(action, game, version, hold, replaces):
            self._latest = None
            if str(action) != game.last_request:
                kept["replaced"] = [*kept.get("replaced", []), (game.version, game.last_request)]
            kept["log"][-1] = str(amend_turn(game, history, action, hold))
            note_ending(game)
        elif is_new(game, action, version, now):
            # Should anything fail from here on, the next request replays what is stored.
            self._latest = None
            kept["log"].append(str(take_turn(game, history, action, now, hold)))
            kept["times"].append(now)
            if action is not Command.RESIGN:
                game.started_at = game.started_at or now
            note_ending(game)
            self._latest = (kept, opened)
            plan = self._plans.get((game.id, version), ())
            self._plans = {(game.id, game.version): plan[1:]} if plan[:1] == (action,) else {}
        return self.read(kept)

    def set_autoplay(self, kept: OfflineGame, autoplay: str) -> Answer:
        kept["autoplay"] = Autoplay(autoplay).value
        return self.read(kept)

    def hint(self, kept: OfflineGame) -> Answer:
        game, history, _ = opened = self._open(kept)
        line = [history.line[depth].position for depth in range(history.depth + 1)]
        here = (game.id, game.version)
        found = hints.hint(game.rules, line, self._plans.get(here, ()))
        self._plans = {here: (found.move, *found.plan)} if found.move else {}
        kept["hints"].append(game.version)
        game.hints, game.started_at = len(kept["hints"]), game.started_at or clock.now()
        self._latest = (kept, opened)
        return self.read(kept) | {"advice": found.shown()}

    def steps(self, kept: OfflineGame) -> Answer:
        game, history, _ = self._open(kept)
        return steps_around(game, lambda first, last: history.line)

    def explain(self, kept: OfflineGame, card: str = "", move: str = "") -> Answer:
        game = self._open(kept).game
        about = find_card(card) or parse_move(move)
        return {"version": game.version, "reason": objection(game, about)}

    def _open(self, kept: OfflineGame) -> Replayed:
        if self._latest is None or self._latest[0] != kept:
            self._latest = (deepcopy(kept), replay(kept))
        return self._latest[1]
