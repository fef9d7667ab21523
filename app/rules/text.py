"""What a game says for itself. The rest of its rules is written from its table."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Text:
    tagline: str
    tips: tuple[str, ...]
    # Where "{name} Solitaire" will not do.
    title: str | None = None
    # What each option does, by its name.
    options: Mapping[str, str] = field(default_factory=dict)
    # Each follows what the table gives for that part. The goal's is also in the introduction.
    goal: str | None = None
    deal: str | None = None
    moves: str | None = None
    # Where rule books differ, and how we read them.
    readings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Scoring:
    paragraphs: tuple[str, ...]
    highest: int | None = None
    # A table of points: each row is a label and its figures.
    headings: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    # For the introduction, in a game that is played for its points.
    in_short: str | None = None
