"""Which positions of which lessons a player has done."""

from collections import defaultdict

from pydantic import BaseModel, Field, computed_field
from sqlalchemy import Connection, select

from app import clock
from app.coach.lessons.catalogue import LESSONS
from app.db.tables import lesson_ticks
from app.db.upsert import insert_if_new
from app.message_field import MessageText
from app.players.identity import lock_player


class LessonProgress(BaseModel):
    id: str
    game: str
    theme: str | None
    title: MessageText
    text: MessageText
    done: list[bool] = Field(description="For each of its positions.")

    @computed_field  # type: ignore[prop-decorator]
    @property
    def finished(self) -> bool:
        return all(self.done)

    @property
    def next_number(self) -> int:
        """The first position that is still to do; for a finished lesson, its first."""
        return 1 if self.finished else self.done.index(False) + 1


def progress_of(connection: Connection, player_id: int | None) -> dict[str, LessonProgress]:
    ticked = defaultdict(set)
    for row in connection.execute(select(lesson_ticks).filter_by(player_id=player_id)):
        ticked[row.lesson].add(row.number)
    return {
        name: LessonProgress(
            id=name,
            game=lesson.game.id,
            theme=lesson.theme,
            title=lesson.title,
            text=lesson.text,
            done=[number + 1 in ticked[name] for number in range(len(lesson.exercises))],
        )
        for name, lesson in LESSONS.items()
    }


def tick_off(connection: Connection, player_id: int, lesson_id: str, number: int) -> None:
    lock_player(connection, player_id)
    row = {"player_id": player_id, "lesson": lesson_id, "number": number, "done_at": clock.now()}
    insert_if_new(connection, lesson_ticks, row)


def hand_over_ticks(connection: Connection, guest_id: int, heir: int) -> None:
    for row in connection.execute(select(lesson_ticks).filter_by(player_id=guest_id)).all():
        insert_if_new(connection, lesson_ticks, row._asdict() | {"player_id": heir})
