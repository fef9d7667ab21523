"""Sending and accepting a challenge."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from app.contests.challenges.comparing import Comparison, compare, is_second_try
from app.db.tables import challenges, games, installation
from app.db.upsert import insert_if_new
from app.errors import Conflict, NotFound
from app.ids import checked_id, derived_id
from app.messages import _
from app.play.access import own_game, require_public_seed
from app.play.contest import FINISHERS, Contest
from app.play.contests import games_of, open_contest
from app.play.dealing import deal, draft
from app.play.kinds import Kind
from app.play.state import StoredGame
from app.play.stored import games_where
from app.players.identity import Player, lock_player


class StoredChallenge(NamedTuple):
    id: str
    game: StoredGame
    second_try: bool

    @property
    def contest(self) -> Contest:
        return Contest(
            f"challenge {self.id}",
            Kind.CHALLENGE,
            self.id,
            audience=FINISHERS,
            one_try=True,
            source_game=self.game.number,
        )

    def outcome_of(self, answer: StoredGame) -> Comparison | None:
        return compare(answer, self.game, timed=not self.second_try)


def send_challenge(connection: Connection, game_id: str, player_id: int | None) -> str:
    """A game has one challenge, however often it is sent."""
    game = own_game(connection, game_id, player_id, lock=True)
    sent = StoredChallenge(
        challenge_id_for(connection, game), game, is_second_try(connection, game)
    )
    row = {"id": sent.id, "game_number": game.number, "second_try": sent.second_try}
    insert_if_new(connection, challenges, row)
    open_contest(connection, sent.contest)
    return sent.id


def challenge_id_for(connection: Connection, game: StoredGame) -> str:
    """Known before the challenge is sent, so that a text with its link can be ready."""
    require_public_seed(game)
    if game.playing:
        raise Conflict("not_finished", _("Finish the game first, then challenge a friend to it."))
    if sent := challenge_from(connection, game):
        return sent
    secret = connection.scalars(select(installation.c.secret)).one()
    return derived_id(f"challenge {secret} {game.id}")


def challenge_from(connection: Connection, game: StoredGame) -> str | None:
    query = select(challenges.c.id).filter_by(game_number=game.number)
    challenge_id: str | None = connection.scalar(query)
    return challenge_id


def find_challenge(connection: Connection, challenge_id: str) -> StoredChallenge:
    query = select(*challenges.c["game_number", "second_try"])
    if row := connection.execute(query.filter_by(id=checked_id(challenge_id, "challenge"))).first():
        for game in games_where(connection, games.c.number == row.game_number):
            return StoredChallenge(challenge_id, game, row.second_try)
    raise NotFound("challenge")


def finished_tries(connection: Connection, sent: StoredChallenge) -> list[StoredGame]:
    return games_of(connection, sent.contest.id, games.c.finished_at.is_not(None))


def try_of(
    connection: Connection, sent: StoredChallenge, player_id: int | None
) -> StoredGame | None:
    tries = games_of(connection, sent.contest.id, games.c.player_id == player_id)
    return tries[-1] if tries else None


def accept_challenge(
    connection: Connection, player: Player, challenge_id: str, nickname: str | None = None
) -> tuple[StoredGame, bool]:
    """The player's one try, and whether it is new. It is unranked: the sender knows the deal."""
    sent = find_challenge(connection, challenge_id)
    if sent.game.player_id == player.id:
        raise Conflict("own_challenge", _("This is your own challenge. Send its link to a friend."))
    lock_player(connection, player.id)
    if tried := try_of(connection, sent, player.id):
        return tried, False
    game = draft(player.id, sent.game.rules, sent.game.seed, player.preferences.autoplay)
    game.contest, game.nickname = sent.contest, nickname
    return deal(connection, game), True
