"""Who wins a race, and when. `settling.py` stores what this finds, and nothing judges it again."""

from collections.abc import Iterable

from app import clock
from app.contests.races.room import Racer, RaceStatus, Room, progress_in
from app.rules.history import Status


def is_due(room: Room) -> bool:
    """Whether there is a result or an end to store."""
    if room.status is not RaceStatus.RUNNING:
        return False
    return is_over(room) or (not room.is_decided and last_standing(room) is not None)


def is_over(room: Room) -> bool:
    statuses = {racer.status for racer in room.racers}
    if Status.WON in statuses or Status.PLAYING not in statuses:
        return True
    return (room.ends_at or 0) <= clock.now() or _is_left_to_bots(room)


def last_standing(room: Room) -> Racer | None:
    """One who is ahead once all rivals have given up. They have won, whatever they do next."""
    for racer in _best(room, room.racers):
        rivals = [rival for rival in room.racers if rival is not racer]
        if racer.has_moved and all(_has_outlasted(room, racer, rival) for rival in rivals):
            return racer
    return None


def leaders(room: Room) -> list[Racer]:
    """As things stand, among those who can still win."""
    return _best(room, (racer for racer in room.racers if not racer.gave_up))


def results(room: Room) -> list[tuple[int, bool]]:
    """Each seat's place, and whether it won. Equals share a place."""
    if survivor := last_standing(room):
        front = [survivor]
    else:
        front = _best(room, (racer for racer in room.racers if racer.played_to_the_end))
    has_winner = len(front) == 1 or any(racer.status == Status.WON for racer in front)
    merits = [(racer in front, _merit(room, racer)) for racer in room.racers]
    return [(1 + sum(other > own for other in merits), has_winner and own[0]) for own in merits]


def _merit(room: Room, racer: Racer) -> tuple[bool, float]:
    """The first to win the deal leads; then the higher score, or progress where moves cost."""
    if racer.status == Status.WON:
        return True, -(racer.finished_at or 0)
    if room.rules.ranks_by_progress and racer.position:
        return False, progress_in(room.rules, racer.position)
    return False, racer.score or 0


def _best(room: Room, racers: Iterable[Racer]) -> list[Racer]:
    merits = {racer: _merit(room, racer) for racer in racers}
    top = max(merits.values(), default=None)
    return [racer for racer, merit in merits.items() if merit == top]


def _has_outlasted(room: Room, racer: Racer, rival: Racer) -> bool:
    stopped_later = racer.finished_at is None or racer.finished_at > (rival.finished_at or 0)
    return rival.gave_up and stopped_later and _merit(room, racer) > _merit(room, rival)


def _is_left_to_bots(room: Room) -> bool:
    """Nobody need wait for a bot, unless they have stopped with a lead that it may catch."""
    if any(racer.status == Status.PLAYING and not racer.is_bot for racer in room.racers):
        return False
    return all(racer.is_bot for racer in leaders(room))
