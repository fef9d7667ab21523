"""Opening, joining, leaving and starting a race."""

from sqlalchemy import Connection, delete, func, insert, select, update

from app import clock
from app.contests.races.bots.playing import AUTOPLAY
from app.contests.races.bots.seating import seat_bot, strength_for
from app.contests.races.bots.strength import Strength
from app.contests.races.room import Racer, RaceStatus, Room, race_topic, room_of
from app.db.database import announce
from app.db.tables import players, racers, races
from app.errors import Conflict, Forbidden, TryLater
from app.ids import new_id
from app.play.contests import open_contest
from app.play.dealing import deal, draft
from app.play.stored import variant_columns
from app.players.identity import Player, lock_player
from app.players.preferences import Preferences
from app.rules.autoplay import Autoplay
from app.rules.game import Game

FEWEST_RACERS, MOST_RACERS = 2, 8
MOST_OPEN_RACES = 20
COUNTDOWN = 3 * clock.SECOND


def open_race(
    connection: Connection, host: Player, rules: Game, limit_seconds: int, listed: bool = False
) -> Room:
    race = {"id": new_id(), **variant_columns(rules)}
    terms = {"limit_seconds": limit_seconds, "listed": listed, "created_at": clock.now()}
    connection.execute(insert(races), race | terms)
    return join(connection, host, race["id"])


def check_open_races(connection: Connection, player_id: int) -> None:
    query = select(func.count()).select_from(racers).filter_by(player_id=player_id, place=None)
    if connection.scalars(query).one() >= MOST_OPEN_RACES:
        raise TryLater(
            "too_many_races",
            f"You are in {MOST_OPEN_RACES} unfinished races. Lobbies close after a day.",
            retry_after=60,
        )


def check_join(room: Room, player_id: int | None) -> None:
    if room.racer(player_id):
        return
    if room.starts_at is not None:
        raise Conflict("race_started", "This race has started. You can watch it.")
    if len(room.racers) >= MOST_RACERS:
        raise Conflict("race_full", f"This race has its {MOST_RACERS} players. You can watch it.")


def join(connection: Connection, player: Player, race_id: str) -> Room:
    """Joining again is how a racer says that they are still there."""
    room = room_of(connection, race_id, lock=True)
    check_join(room, player.id)
    seat = {"race_id": race_id, "player_id": player.id}
    if room.racer(player.id):
        # From the start on, `seen_at` says whether they were there for it.
        if room.status is RaceStatus.LOBBY:
            connection.execute(update(racers).filter_by(**seat).values(seen_at=clock.now()))
    else:
        lock_player(connection, player.id)
        connection.execute(insert(racers), seat | {"seat": room.free_seat, "seen_at": clock.now()})
    return _changed(connection, race_id)


def leave(connection: Connection, player: Player, race_id: str) -> Room:
    """The next to have joined becomes the host. Bots leave with the last person."""
    room = room_of(connection, race_id, lock=True)
    if room.starts_at is not None:
        raise Conflict("race_started", "The race has started. To leave it, give up your game.")
    is_last = all(racer.is_bot or racer.player_id == player.id for racer in room.racers)
    _unseat(connection, room, [r for r in room.racers if is_last or r.player_id == player.id])
    return _changed(connection, race_id)


def remove(connection: Connection, player: Player, race_id: str, seat: int) -> Room:
    """Free the seat of a bot, or of a racer who is away. They can join again."""
    room = _hosted_lobby(connection, player, race_id, "removes a player")
    seated = [racer for racer in room.racers if racer.seat == seat]
    if any(not (racer.is_away or racer.is_bot) for racer in seated):
        raise Conflict("racer_present", "That player is here. Only one who is away can be removed.")
    _unseat(connection, room, seated)
    return _changed(connection, race_id)


def add_bot(
    connection: Connection, player: Player, race_id: str, strength: Strength | None = None
) -> Room:
    room = _hosted_lobby(connection, player, race_id, "adds a bot")
    if len(room.racers) >= MOST_RACERS:
        raise Conflict("race_full", f"This race has its {MOST_RACERS} players.")
    seat_bot(connection, room, strength or strength_for(connection, player.id, room.game))
    return _changed(connection, race_id)


def set_listed(connection: Connection, player: Player, race_id: str, listed: bool) -> Room:
    _hosted_lobby(connection, player, race_id, "opens or closes the room")
    connection.execute(update(races).filter_by(id=race_id).values(listed=listed))
    return _changed(connection, race_id)


def check_start(room: Room, player_id: int | None) -> None:
    if not room.is_led_by(player_id):
        raise Forbidden("not_host", "Only the host starts the race.")
    if room.gathers_until is not None and room.starts_at is None:
        raise Conflict("starts_by_itself", "This race starts by itself in a moment.")
    if len(room.racers) < FEWEST_RACERS:
        raise Conflict("too_few_players", "A race needs two players. Share its link, or add a bot.")


def start(connection: Connection, player: Player, race_id: str, seed: str) -> Room:
    room = room_of(connection, race_id, lock=True)
    check_start(room, player.id)
    if room.starts_at is not None:
        return room
    return deal_race(connection, room, seed, clock.now() + COUNTDOWN)


def deal_race(
    connection: Connection, room: Room, seed: str, starts_at: int, winnable: bool = True
) -> Room:
    """Deal every game of a locked room now. Each stays out of sight until the countdown ends."""
    room.starts_at = starts_at
    connection.execute(update(races).filter_by(id=room.id).values(starts_at=starts_at, seed=None))
    contest = open_contest(connection, room.contest)
    for racer in room.racers:
        game = draft(racer.player_id, room.rules, seed, _autoplay_of(connection, racer))
        game.contest, game.ranked, game.winnable = contest, not racer.is_bot, winnable
        seat = update(racers).filter_by(race_id=room.id, player_id=racer.player_id)
        seat = seat.values(plan_due_at=clock.now() if racer.is_bot else None)
        connection.execute(seat.values(game_number=deal(connection, game).number))
    return _changed(connection, room.id)


def rematch(connection: Connection, player: Player, race_id: str) -> Room:
    """The first to ask opens the next race, and the others join it.

    One who has missed that race gets the one after it, which its racers join in their turn.
    """
    room = room_of(connection, race_id, lock=True)
    if not room.is_decided:
        raise Conflict("race_not_over", "A rematch comes after the race.")
    if not room.racer(player.id):
        raise Forbidden("not_a_racer", "Only those who raced can ask for a rematch.")
    while room.rematch_id and connection.scalar(select(races.c.id).filter_by(id=room.rematch_id)):
        room = room_of(connection, room.rematch_id, lock=True)
        has_a_seat = room.starts_at is None and len(room.racers) < MOST_RACERS
        if has_a_seat or (room.racer(player.id) and not room.is_decided):
            return join(connection, player, room.id)
    next_room = open_race(connection, player, room.rules, room.limit_seconds)
    connection.execute(update(races).filter_by(id=room.id).values(rematch_id=next_room.id))
    announce(connection, race_topic(room.id))
    for strength in filter(None, (racer.bot_strength for racer in room.racers)):
        next_room = add_bot(connection, player, next_room.id, Strength(strength))
    return next_room


def _hosted_lobby(connection: Connection, player: Player, race_id: str, deed: str) -> Room:
    room = room_of(connection, race_id, lock=True)
    if not room.is_led_by(player.id):
        raise Forbidden("not_host", f"Only the host {deed}.")
    if room.starts_at is not None:
        raise Conflict("race_started", "The race has started.")
    return room


def _unseat(connection: Connection, room: Room, leaving: list[Racer]) -> None:
    for racer in leaving:
        connection.execute(delete(racers).filter_by(race_id=room.id, player_id=racer.player_id))
        if racer.is_bot:
            connection.execute(delete(players).filter_by(id=racer.player_id))


def _autoplay_of(connection: Connection, racer: Racer) -> Autoplay:
    if racer.is_bot:
        return AUTOPLAY
    stored = connection.scalar(select(players.c.preferences).filter_by(id=racer.player_id))
    return Preferences.model_validate_json(stored or "{}").autoplay


def _changed(connection: Connection, race_id: str) -> Room:
    # The race before it shows who is waiting here.
    earlier = connection.scalars(select(races.c.id).filter_by(rematch_id=race_id)).all()
    for each in (race_id, *earlier):
        announce(connection, race_topic(each))
    return room_of(connection, race_id)
