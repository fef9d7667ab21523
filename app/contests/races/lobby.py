"""Opening, joining, leaving and starting a race."""

from sqlalchemy import Connection, delete, func, insert, select, update

from app import clock
from app.contests.races.bots.playing import AUTOPLAY
from app.contests.races.bots.seating import seat_bot, strength_for
from app.contests.races.bots.strength import Strength
from app.contests.races.room import USUAL_SEATS, Racer, RaceStatus, Room, race_topic, room_of
from app.db.database import announce
from app.db.tables import players, race_removals, racers, races
from app.db.upsert import insert_if_new
from app.errors import Conflict, Forbidden, TryLater
from app.ids import new_id
from app.messages import _, ngettext, sentences
from app.play.contests import open_contest
from app.play.dealing import deal, draft
from app.play.stored import variant_columns
from app.players.identity import Player, lock_player
from app.players.preferences import Preferences
from app.rules.autoplay import Autoplay
from app.rules.game import Game

FEWEST_RACERS, MOST_BOTS = 2, 7
MOST_OPEN_RACES = 20
COUNTDOWN = 3 * clock.SECOND


def open_race(
    connection: Connection,
    host: Player,
    rules: Game,
    limit_seconds: int,
    listed: bool = False,
    nickname: str | None = None,
    seats: int = USUAL_SEATS,
    audience: str | None = None,
) -> Room:
    race = {"id": new_id(), **variant_columns(rules)}
    terms = {"limit_seconds": limit_seconds, "listed": listed, "seats": seats, "audience": audience}
    connection.execute(insert(races), race | terms | {"created_at": clock.now()})
    return join(connection, host, race["id"], nickname)


def check_open_races(connection: Connection, player_id: int) -> None:
    query = select(func.count()).select_from(racers).filter_by(player_id=player_id, place=None)
    if connection.scalars(query).one() >= MOST_OPEN_RACES:
        raise TryLater(
            "too_many_races",
            ngettext(
                "You are in {count} unfinished race. Lobbies close after a day.",
                "You are in {count} unfinished races. Lobbies close after a day.",
                MOST_OPEN_RACES,
            ),
            retry_after=60,
        )


def check_join(room: Room, player_id: int | None, nickname: str | None = None) -> None:
    room.check_visible(player_id)
    if nickname and room.has_another_called(nickname, player_id):
        raise Conflict("name_taken", _("Somebody in this room has that name. Choose another."))
    if room.racer(player_id):
        return
    if player_id in room.removed:
        raise Forbidden("removed", _("The host has removed you from this room."))
    if room.starts_at is not None:
        raise Conflict("race_started", _("This race has started. You can watch it."))
    if room.is_full:
        raise Conflict("race_full", sentences(_is_full(room), _("You can watch it.")))


def join(connection: Connection, player: Player, race_id: str, nickname: str | None = None) -> Room:
    """Joining again is how a racer says that they are still there.

    Until the start it can change their nickname too: None keeps it, and "" drops it.
    """
    room = room_of(connection, race_id, lock=True)
    check_join(room, player.id, nickname)
    seat = {"race_id": race_id, "player_id": player.id}
    changed: dict[str, object] = {"seen_at": clock.now()}
    nickname = room.members.get(player.id) or nickname
    if nickname is not None and room.starts_at is None:
        changed["nickname"] = nickname or None
    if not room.racer(player.id):
        lock_player(connection, player.id)
        connection.execute(insert(racers), seat | changed | {"seat": room.free_seat})
    elif room.status is RaceStatus.LOBBY:
        # From the start on, `seen_at` says whether they were there for it.
        connection.execute(update(racers).filter_by(**seat).values(changed))
    return _changed(connection, race_id)


def leave(connection: Connection, player: Player, race_id: str) -> Room:
    """The next to have joined becomes the host. Bots leave with the last person."""
    room = _held_room(connection, player, race_id)
    if room.starts_at is not None:
        raise Conflict("race_started", _("The race has started. To leave it, give up your game."))
    is_last = all(racer.is_bot or racer.player_id == player.id for racer in room.racers)
    _unseat(connection, room, [r for r in room.racers if is_last or r.player_id == player.id])
    return _changed(connection, race_id)


def remove(connection: Connection, player: Player, race_id: str, seat: int) -> Room:
    """A room's own host removes anybody, for good. Others who may start it only free a seat."""
    room = _hosted_lobby(connection, player, race_id, _("Only the host removes a player."))
    for racer in (racer for racer in room.racers if racer.seat == seat):
        if racer.player_id == player.id:
            raise Conflict("own_seat", _("That is your own seat. Leave the room to free it."))
        if racer not in room.removable_by(player.id):
            raise Conflict(
                "racer_present", _("That player is here. You can remove only one who is away.")
            )
        _unseat(connection, room, [racer])
        if room.is_owned_by(player.id) and not racer.is_bot:
            insert_if_new(
                connection, race_removals, {"race_id": race_id, "player_id": racer.player_id}
            )
    return _changed(connection, race_id)


def add_bot(
    connection: Connection, player: Player, race_id: str, strength: Strength | None = None
) -> Room:
    room = _hosted_lobby(connection, player, race_id, _("Only the host adds a bot."))
    if room.is_full:
        raise Conflict("race_full", _is_full(room))
    if sum(racer.is_bot for racer in room.racers) >= MOST_BOTS:
        raise Conflict(
            "too_many_bots",
            ngettext(
                "A race has at most {count} bot.", "A race has at most {count} bots.", MOST_BOTS
            ),
        )
    seat_bot(connection, room, strength or strength_for(connection, player.id, room.game))
    return _changed(connection, race_id)


def set_listed(connection: Connection, player: Player, race_id: str, listed: bool) -> Room:
    room = _hosted_lobby(connection, player, race_id, _("Only the host opens or closes the room."))
    if listed and room.audience:
        raise Conflict("members_only", _("This room is for members, so it cannot be listed."))
    connection.execute(update(races).filter_by(id=race_id).values(listed=listed))
    return _changed(connection, race_id)


def check_start(room: Room, player_id: int | None) -> None:
    room.check_visible(player_id)
    if not room.is_led_by(player_id):
        raise Forbidden("not_host", _("Only the host starts the race."))
    if room.gathers_until is not None and room.starts_at is None:
        raise Conflict("starts_by_itself", _("This race starts by itself in a moment."))
    if len(room.racers) < FEWEST_RACERS:
        raise Conflict(
            "too_few_players", _("A race needs two players. Share its link, or add a bot.")
        )


def start(connection: Connection, player: Player, race_id: str, seed: str) -> Room:
    room = room_of(connection, race_id, lock=True)
    gone = [r for r in room.racers if not (r.is_bot or room.is_for(r.player_id))]
    if gone and room.starts_at is None:
        _unseat(connection, room, gone)
        room = room_of(connection, race_id)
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
        # A member's nickname stays with their audience, should they share the game.
        game.nickname = None if room.audience else racer.nickname
        seat = update(racers).filter_by(race_id=room.id, player_id=racer.player_id)
        seat = seat.values(plan_due_at=clock.now() if racer.is_bot else None)
        connection.execute(seat.values(game_number=deal(connection, game).number))
    return _changed(connection, room.id)


def rematch(connection: Connection, player: Player, race_id: str) -> Room:
    """The first to ask opens the next race, and the others join it.

    One who has missed that race gets the one after it, which its racers join in their turn.
    """
    room = _held_room(connection, player, race_id)
    if not room.is_decided:
        raise Conflict("race_not_over", _("A rematch comes after the race."))
    if not (mine := room.racer(player.id)):
        raise Forbidden("not_a_racer", _("Only those who raced can ask for a rematch."))
    while room.rematch_id and connection.scalar(select(races.c.id).filter_by(id=room.rematch_id)):
        room = room_of(connection, room.rematch_id, lock=True)
        if room.racer(player.id) and not room.is_decided:
            return join(connection, player, room.id)
        if player.id in room.removed or (room.starts_at is None and not room.is_full):
            is_free = not room.has_another_called(mine.name, player.id)
            return join(connection, player, room.id, mine.nickname if is_free else None)
    terms = (room.rules, room.limit_seconds, False, mine.nickname, room.seats, room.audience)
    next_room = open_race(connection, player, *terms)
    connection.execute(update(races).filter_by(id=room.id).values(rematch_id=next_room.id))
    announce(connection, race_topic(room.id))
    for removed in room.removed:
        connection.execute(insert(race_removals), {"race_id": next_room.id, "player_id": removed})
    for strength in filter(None, (racer.bot_strength for racer in room.racers)):
        next_room = add_bot(connection, player, next_room.id, Strength(strength))
    return next_room


def _held_room(connection: Connection, player: Player, race_id: str) -> Room:
    room = room_of(connection, race_id, lock=True)
    room.check_visible(player.id)
    return room


def _is_full(room: Room) -> str:
    return ngettext(
        "This race has its {count} player.", "This race has its {count} players.", room.seats
    )


def _hosted_lobby(connection: Connection, player: Player, race_id: str, refusal: str) -> Room:
    room = _held_room(connection, player, race_id)
    if not room.is_led_by(player.id):
        raise Forbidden("not_host", refusal)
    if room.starts_at is not None:
        raise Conflict("race_started", _("The race has started."))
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
