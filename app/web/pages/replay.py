"""The replay viewer: one game with its review, or a contest's games side by side."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from fastapi import Response
from sqlalchemy import Connection

from app.contests.challenges.challenges import challenge_from
from app.contests.challenges.presenting import challenge_of
from app.contests.races.presenting import present_race
from app.contests.races.room import RaceStatus
from app.contests.races.settling import present_room
from app.errors import Conflict
from app.messages import _
from app.play.access import may_read, readable_game, shown_name
from app.play.outcome import Outcome, outcome_of
from app.play.state import StoredGame
from app.web.caller import Asking, Caller
from app.web.pages.layouts import board_setup
from app.web.pages.page import page, page_router
from app.web.pages.traits import traits_of

router = page_router()
_MOST_TABLES = 8


class Seat(NamedTuple):
    game: StoredGame
    name: str
    is_you: bool
    # Whether anybody can watch it even if it is not shared.
    is_public: bool = False
    # The challenge that was sent from it.
    challenge_id: str | None = None

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.game)


@router.get("/games/{game_id}/replay")
async def replay_page(caller: Asking, game_id: str) -> Response:
    return await _viewer(caller, "replay/game.html", [game_id])


@router.get("/races/{race_id}/replay")
async def race_replay_page(caller: Asking, race_id: str) -> Response:
    race = present_race(await present_room(caller.database, race_id), await caller.id(), "")
    if race.status is not RaceStatus.FINISHED:
        raise Conflict("race_not_over", _("The tables open when the race is over."))
    watchable = [racer for racer in race.players if racer.game_id]
    shown = sorted(watchable, key=lambda racer: (not racer.is_you, racer.place))[:_MOST_TABLES]
    ids = [racer.game_id or "" for racer in sorted(shown, key=lambda r: (r.place, r.seat))]
    return await _viewer(caller, "replay/contest.html", ids, kind="race", back=f"/races/{race_id}")


@router.get("/challenges/{challenge_id}/replay")
async def challenge_replay_page(caller: Asking, challenge_id: str) -> Response:
    challenge = await caller.replay(challenge_of, challenge_id, await caller.id(), "")
    if challenge.sender.game_id is None:
        raise Conflict("not_finished", _("The replays open when you have finished your own try."))
    sides = (challenge.sender, challenge.yours, *challenge.answers)
    ids = [*dict.fromkeys(side.game_id for side in sides if side and side.game_id)][:_MOST_TABLES]
    back = f"/challenges/{challenge_id}"
    return await _viewer(caller, "replay/contest.html", ids, kind="challenge", back=back)


async def _viewer(caller: Caller, template: str, ids: Sequence[str], **context: str) -> Response:
    seats = await caller.database.read(_seats, ids, await caller.id())
    if not seats:
        raise Conflict("no_games", _("Everybody who played here has deleted their games."))
    first = seats[0].game
    start = first.rules.start("1")
    setup = board_setup(first.rules) | {"slots": first.rules.arrange(first.history().position)}
    shown = {"seats": seats, "setup": setup, "has_hidden_cards": bool(start.unseen())}
    traits = traits_of(first.rules)
    return await page(caller, template, site=caller.site, traits=traits, **shown, **context)


def _seats(connection: Connection, ids: Sequence[str], viewer: int | None) -> list[Seat]:
    games = [readable_game(connection, game_id, viewer) for game_id in ids]
    return [
        Seat(
            game,
            shown_name(connection, game, viewer),
            is_you=game.player_id == viewer,
            is_public=may_read(connection, replace(game, shared=False), None),
            challenge_id=challenge_from(connection, game),
        )
        for game in games
    ]
