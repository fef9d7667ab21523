"""A challenge as its sender, its players and a stranger with the link see it."""

from pydantic import BaseModel, Field
from sqlalchemy import Connection

from app.contests.challenges.challenges import find_challenge, finished_tries, try_of
from app.contests.challenges.comparing import Comparison, is_second_try, merit_of, progress_of
from app.contests.challenges.pace import Pace
from app.message_field import MessageText
from app.play.outcome import Outcome, outcome_of
from app.play.presenting import seconds
from app.play.state import Ending, StoredGame
from app.players.identity import name_of
from app.rules.history import Status

_ANSWERS_SHOWN = 200


class Side(BaseModel):
    name: MessageText
    is_you: bool = False
    place: int | None = Field(
        default=None, description="Among all finished games, for those who see `answers`."
    )
    status: Status
    score: int
    moves: int
    seconds: float
    undos: int
    hints: int
    game_id: str | None = Field(description="Null while the caller may not watch it.")
    ending: Ending | None = None
    game_outcome: Outcome = Field(description="The `outcome` of its game.")
    progress: float | None = Field(
        default=None, description="From 0 to 1. Given where it, and not the score, decides."
    )
    second_try: bool = Field(
        default=False,
        description="Its player had played the deal before, or it began from another game or "
        "a record. A challenge from such a game is not compared by time.",
    )
    outcome: Comparison | None = Field(
        default=None, description="For a finished try: how it compares with the sender's game."
    )


class ChallengeResults(BaseModel):
    id: str
    url: str
    game: str
    options: dict[str, str]
    sent_by_you: bool
    sender: Side
    yours: Side | None
    answers: list[Side] = Field(
        description="For the sender and all who have finished: the finished tries, best first. "
        f"At most {_ANSWERS_SHOWN}."
    )
    tries: int = Field(default=0, description="For the same: how many are finished in all.")
    beaten_by: int = Field(default=0, description="How many of those did better than the sender.")

    @property
    def table(self) -> list[Side]:
        """With the sender, and the caller however far down."""
        beyond = [self.yours] if self.yours and self.yours not in self.answers else []
        return sorted([self.sender, *self.answers, *beyond], key=lambda side: side.place or 0)


class Challenge(ChallengeResults):
    pace: Pace = Field(
        description="The sender's score, with the seconds on the clock at which it changed. "
        "For a second try, only its last score."
    )


def challenge_of(
    connection: Connection, challenge_id: str, viewer: int | None, site: str
) -> ChallengeResults:
    sent = find_challenge(connection, challenge_id)
    original, mine = sent.game, try_of(connection, sent, viewer)
    sees_all = original.player_id == viewer or bool(mine and not mine.playing)
    answers = finished_tries(connection, sent) if sees_all else []
    merits = {game.id: merit_of(game, not sent.second_try) for game in (original, *answers)}
    answers.sort(key=lambda game: (merits[game.id], -game.number), reverse=True)

    def side(game: StoredGame) -> Side:
        is_original, merit = game is original, merits.get(game.id) if sees_all else None
        return Side(
            name=game.nickname or name_of(connection, game.player_id),
            is_you=game.player_id == viewer,
            place=1 + sum(other > merit for other in merits.values()) if merit else None,
            status=Status(game.status),
            score=game.score,
            moves=game.moves,
            seconds=seconds(game.millis),
            undos=game.undos,
            hints=game.hints,
            game_id=game.id if sees_all or not is_original else None,
            ending=Ending(game.ending) if game.ending else None,
            game_outcome=outcome_of(game),
            progress=progress_of(game),
            second_try=sent.second_try if is_original else is_second_try(connection, game),
            outcome=None if is_original else sent.outcome_of(game),
        )

    return ChallengeResults(
        id=challenge_id,
        url=f"{site}/challenges/{challenge_id}",
        game=original.game,
        options=dict(original.rules.options),
        sent_by_you=original.player_id == viewer,
        sender=side(original),
        yours=side(mine) if mine else None,
        answers=[side(answer) for answer in answers[:_ANSWERS_SHOWN]],
        tries=len(answers),
        beaten_by=sum(merit > merits[original.id] for merit in merits.values()),
    )
