"""From a theme of mistakes to the lesson or the puzzles that practise it."""

from collections import Counter
from typing import Self
from urllib.parse import urlencode

from pydantic import BaseModel, Field
from sqlalchemy import Connection, select

from app.coach.lessons.catalogue import LESSONS
from app.coach.puzzles.puzzle import game_to_practise
from app.coach.review.analysis import stored_themes
from app.db.tables import games, reviews
from app.message_field import MessageText
from app.messages import _
from app.teaching.themes import THEMES, Theme

# Older habits may have been mended.
LATEST_GAMES = 50


class ThemeOfMistakes(BaseModel):
    id: str
    title: MessageText
    advice: MessageText

    @classmethod
    def of(cls, theme: Theme) -> Self:
        return cls(id=theme.id, title=theme.title, advice=theme.advice)


class Practice(BaseModel):
    url: str
    label: MessageText


class CommonMistake(BaseModel):
    theme: ThemeOfMistakes
    count: int
    mistakes: int = Field(description="Of all themes, and of none.")
    game_id: str = Field(description="The latest game in which it was made.")
    lesson: Practice | None
    puzzles: Practice | None


def practice_for(game: str, theme: str | None) -> Practice | None:
    """The best one way to practise a theme that came up in this game."""
    if theme not in THEMES:
        return None
    own = LESSONS.get(f"{game}-{theme}")
    return (None if own else puzzles_on(game, theme)) or lesson_on(game, theme)


def lesson_on(game: str, theme: str) -> Practice | None:
    """This game's, or else another's."""
    others = (lesson for lesson in LESSONS.values() if lesson.theme == theme)
    if not (lesson := LESSONS.get(f"{game}-{theme}") or next(others, None)):
        return None
    return Practice(
        url=f"/lessons/{lesson.id}", label=_("Take the lesson “{title}”", title=lesson.title)
    )


def puzzles_on(game: str, theme: str) -> Practice | None:
    if not (kind := game_to_practise(game, theme)):
        return None
    query = urlencode({"game": kind, "theme": theme})
    return Practice(url=f"/puzzles/next?{query}", label=_("Solve a puzzle on this theme"))


def common_mistake(
    connection: Connection, player_id: int | None, kind: str | None
) -> CommonMistake | None:
    """In the player's latest reviewed games that had any. A tie goes to the more recent."""
    query = select(games.c.id, games.c.game, reviews.c.result).select_from(games.join(reviews))
    query = query.where(games.c.player_id == player_id, reviews.c.mistakes > 0)
    query = query.where(reviews.c.result.is_not(None))
    if kind:
        query = query.where(games.c.game == kind)
    rows = connection.execute(query.order_by(games.c.number.desc()).limit(LATEST_GAMES))
    made = [(row, theme) for row in rows for theme in stored_themes(row.result)]
    counts = Counter(theme for _, theme in made if theme in THEMES)
    if not counts:
        return None
    [(theme, count)] = counts.most_common(1)
    latest = next(row for row, each in made if each == theme)
    return CommonMistake(
        theme=ThemeOfMistakes.of(THEMES[theme]),
        count=count,
        mistakes=len(made),
        game_id=latest.id,
        lesson=lesson_on(latest.game, theme),
        puzzles=puzzles_on(latest.game, theme),
    )
