"""A player's try at a puzzle.

It is no row of `games`, so no board, statistic, replay or hint can know of it. Its moves
are all that is stored of its play.
"""

from dataclasses import dataclass

from sqlalchemy import Connection, exists, func, insert, select, update

from app import clock
from app.coach.puzzles.collection import StoredPuzzle, Wish, next_puzzle, stored_puzzle
from app.coach.puzzles.puzzle import after, check, positions_along
from app.coach.puzzles.rating import Rating, shown_change
from app.db.tables import puzzle_tries, puzzles
from app.errors import Conflict, NotFound, Refusal
from app.ids import checked_id, new_id
from app.messages import _, ngettext
from app.players.identity import lock_player
from app.rules.errors import IllegalMove
from app.rules.history import Status
from app.rules.moves import Action, Command, parse_move
from app.rules.position import Position

MOST_MOVES = 500
_OPEN = puzzle_tries.c.status == Status.PLAYING.value


@dataclass
class Try:
    id: str
    player_id: int
    stored: StoredPuzzle
    moves: list[str]
    status: Status
    # The player's now, and what this try did to it as it is shown: in whole points.
    rating: Rating
    change: int | None
    is_rated: bool
    again: bool

    @property
    def position(self) -> Position:
        made = (parse_move(move) for move in self.moves if move != Command.RESIGN)
        return positions_along(self.stored.rules, self.stored.puzzle.holding[0], made)[-1]


def own_try(connection: Connection, try_id: str, player_id: int | None) -> Try:
    query = select(puzzle_tries).filter_by(id=checked_id(try_id, "puzzle"), player_id=player_id)
    if (row := connection.execute(query).first()) is None:
        raise NotFound("puzzle")
    stored, status = stored_puzzle(connection, row.puzzle), Status(row.status)
    if status is Status.PLAYING:
        same = (puzzle_tries.c.player_id == player_id, puzzle_tries.c.puzzle == row.puzzle)
        is_rated = not (stored.game_id or connection.scalar(select(exists().where(*same, ~_OPEN))))
    else:
        is_rated = row.change is not None
    rating = rating_of(connection, row.player_id)
    moves, change = row.moves.split(), shown_change(row.rating, row.change)
    return Try(row.id, row.player_id, stored, moves, status, rating, change, is_rated, row.again)


def rating_of(connection: Connection, player_id: int | None) -> Rating:
    """Each rated try keeps the rating that it led to."""
    query = select(puzzle_tries.c.rating, puzzle_tries.c.ordinal).filter_by(player_id=player_id)
    rated = query.where(puzzle_tries.c.ordinal.is_not(None))
    row = connection.execute(rated.order_by(puzzle_tries.c.ordinal.desc()).limit(1)).first()
    return Rating(*row) if row else Rating()


def begin_next(connection: Connection, player_id: int, wish: Wish) -> Try | None:
    """A first try that is still open comes back, so that no puzzle can be passed over for free."""
    lock_player(connection, player_id)
    query = select(puzzle_tries.c.id).filter_by(player_id=player_id, again=False).where(_OPEN)
    query = query.join(puzzles).where(*wish.conditions())
    if try_id := connection.scalar(query.order_by(puzzle_tries.c.created_at).limit(1)):
        return own_try(connection, try_id, player_id)
    number = next_puzzle(connection, player_id, rating_of(connection, player_id), wish)
    return _begin(connection, player_id, number, again=False) if number else None


def begin_earlier(connection: Connection, player_id: int, wish: Wish) -> Try | None:
    """Unrated: of the puzzles that the player has had, the one that they saw longest ago."""
    lock_player(connection, player_id)
    query = select(puzzle_tries.c.puzzle).filter_by(player_id=player_id).join(puzzles)
    query = query.where(*wish.conditions()).group_by(puzzle_tries.c.puzzle)
    number = connection.scalar(query.order_by(func.max(puzzle_tries.c.created_at)).limit(1))
    return _begin(connection, player_id, number, again=True) if number else None


def try_again(connection: Connection, try_id: str, player_id: int) -> Try:
    lock_player(connection, player_id)
    earlier = own_try(connection, try_id, player_id)
    if earlier.status is Status.PLAYING:
        raise Conflict("not_answered", _("Answer this puzzle first, or give it up."))
    return _begin(connection, player_id, earlier.stored.number, again=True)


def make_move(
    connection: Connection, try_id: str, player_id: int, action: Action, version: int
) -> tuple[Try, bool]:
    """The try after it, and whether the version was right. The latest move may be sent again."""
    lock_player(connection, player_id)
    attempt = own_try(connection, try_id, player_id)
    if version != len(attempt.moves):
        return attempt, attempt.moves[version:] == [str(action)]
    attempt.status = _judged(attempt, action)
    attempt.moves.append(str(action))
    changed: dict[str, object] = {"moves": " ".join(attempt.moves), "status": attempt.status.value}
    if attempt.is_rated and attempt.status is not Status.PLAYING:
        before = attempt.rating.points
        _rate(connection, attempt)
        points, ordinal = attempt.rating
        changed |= {"rating": points, "ordinal": ordinal, "change": points - before}
    connection.execute(update(puzzle_tries).filter_by(id=try_id).values(changed))
    return attempt, True


def hand_over_tries(connection: Connection, guest_id: int, heir: int) -> None:
    """They arrive unrated, as a guest's games arrive unranked, and are not offered again."""
    theirs = update(puzzle_tries).filter_by(player_id=guest_id)
    connection.execute(theirs.values(player_id=heir, rating=None, ordinal=None, change=None))


def _begin(connection: Connection, player_id: int, number: int, again: bool) -> Try:
    try_id = new_id()
    row = {"id": try_id, "player_id": player_id, "puzzle": number, "again": again}
    start = {"moves": "", "status": Status.PLAYING.value, "created_at": clock.now()}
    connection.execute(insert(puzzle_tries), row | start)
    return own_try(connection, try_id, player_id)


def _judged(attempt: Try, action: Action) -> Status:
    if attempt.status is not Status.PLAYING:
        raise IllegalMove(_("This puzzle is answered."))
    if action is Command.RESIGN:
        return Status.LOST
    if isinstance(action, Command):
        raise IllegalMove(_("A puzzle has no {command}.", command=action.value))
    if len(attempt.moves) >= MOST_MOVES:
        raise Refusal(
            "game_too_long",
            ngettext(
                "After {count} move a puzzle can only be given up.",
                "After {count} moves a puzzle can only be given up.",
                MOST_MOVES,
            ),
        )
    rules, position = attempt.stored.rules, attempt.position
    return attempt.stored.puzzle.judge(
        rules, after(rules, position, check(rules, position, action))
    )


def _rate(connection: Connection, attempt: Try) -> None:
    number, won, player = attempt.stored.number, attempt.status is Status.WON, attempt.rating
    query = select(puzzles.c.rating, puzzles.c.tries).filter_by(number=number)
    puzzle = Rating(*connection.execute(query.with_for_update(key_share=True)).one())
    attempt.rating, puzzle = player.after(puzzle, won), puzzle.after(player, not won)
    attempt.change = round(attempt.rating.points) - round(player.points)
    attempt.stored = attempt.stored._replace(rating=puzzle)
    connection.execute(
        update(puzzles).filter_by(number=number).values(rating=puzzle.points, tries=puzzle.tries)
    )
