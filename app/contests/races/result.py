"""A race's stored result in words, for the room and the table alike."""

from pydantic import BaseModel, Field

from app.contests.races.ratings import SHORTEST_RATED_SECONDS
from app.contests.races.room import Racer, RaceStatus, Room
from app.message_field import MessageText
from app.messages import _, all_of, ngettext, sentences


class NextRace(BaseModel):
    label: MessageText
    path: str = Field(description="POST `body` here, for a Race.")
    body: dict[str, object] = {}
    note: MessageText | None = Field(default=None, description="Who is waiting there.")


class RaceResult(BaseModel):
    summary: MessageText = Field(description="Who won, and the caller's place.")
    note: MessageText | None = Field(
        description="Why nobody won, or that the winner is playing on."
    )
    next: NextRace | None = Field(description="For those who raced.")


def result_of(room: Room, mine: Racer | None) -> RaceResult | None:
    if not room.is_decided:
        return None
    summary = _who_won(room, mine)
    if mine and room.winners and not mine.won_race:
        total = max(len(room.racers), mine.place or 0)
        place = _("You took place {place} of {total}.", place=mine.place, total=total)
        summary = sentences(summary, place)
    return RaceResult(
        summary=summary,
        note=_note(room, mine),
        next=_next_race(room, mine) if mine else None,
    )


def rating_note(room: Room, mine: Racer | None) -> str | None:
    """Why the race moves no rating for this racer, as far as that is known yet."""
    if mine is None or mine.rating_change:
        return None
    if mine.rating is not None:
        return _(
            "Your rating moved by under a point: likely results and old rivals count for little."
        )
    if any(racer.is_bot or racer.is_program for racer in room.racers):
        return _("A race with a bot or a program is not rated, and stays off the race board.")
    if room.limit_seconds < SHORTEST_RATED_SECONDS:
        return _("A race of under five minutes is not rated.")
    return _why_unrated(room, mine) if room.is_decided else None


def _why_unrated(room: Room, mine: Racer) -> str:
    if not room.winners:
        return _("A race that nobody wins is not rated.")
    if room.was_absent(mine):
        return _("You are not rated, as you were away at the start and never moved.")
    if all(room.was_absent(racer) for racer in room.racers if racer is not mine):
        return _("The race is not rated, as every rival was away at the start and never moved.")
    if any(racer.rating is not None for racer in room.racers):
        return _("You are not rated, as you raced as a guest.")
    return _("The race is not rated, as fewer than two players with an account took part.")


def _who_won(room: Room, mine: Racer | None) -> str:
    match room.winners:
        case []:
            return _("Nobody won the race.")
        case [winner] if winner is mine:
            return _("You won the race.")
        case [winner]:
            return _("{name} won the race.", name=winner.name)
        case winners:
            names = all_of(winner.name for winner in winners)
            return _("The race was won at the same moment by {names}.", names=names)


def _note(room: Room, mine: Racer | None) -> str | None:
    if room.status is RaceStatus.RUNNING:
        if mine and mine.won_race:
            return _("You can play on, or stop.")
        return _("The winner is playing on. The replays open when they stop.")
    if room.winners:
        return None
    if all(racer.gave_up for racer in room.racers):
        return _("Everybody gave up.")
    if not any(racer.played_to_the_end for racer in room.racers):
        return _("Nobody played to the end.")
    if sum(racer.place == 1 for racer in room.racers) > 1:
        return _("The lead was shared.")
    return None


def _next_race(room: Room, mine: Racer) -> NextRace:
    """People get a rematch, so that they meet again. One who met only a bot looks for people."""
    if room.gathers_until and all(racer.is_bot or racer is mine for racer in room.racers):
        variant: dict[str, object] = {"game": room.game, "options": dict(room.rules.options)}
        return NextRace(label=_("Race again"), path="/api/races/quick", body=variant)
    path = f"/api/races/{room.id}/rematch"
    match [one.name for one in room.waiting_for_rematch if one.player_id != mine.player_id]:
        case []:
            return NextRace(label=_("Rematch"), path=path)
        case [name]:
            note = _("{name} is waiting for a rematch.", name=name)
        case names:
            note = ngettext(
                "{count} player is waiting for a rematch.",
                "{count} players are waiting for a rematch.",
                len(names),
            )
    return NextRace(label=_("Join the rematch"), path=path, note=note)
