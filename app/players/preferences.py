"""A player's settings, which follow them to every device."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, ValidationInfo
from sqlalchemy import Connection, select, update

from app.db.tables import players
from app.languages.language import codes
from app.messages import _, one_of
from app.rules.autoplay import Autoplay

GameId = Annotated[str, StringConstraints(pattern=r"^[a-z0-9-]{1,24}$")]


def _offered(code: str, info: ValidationInfo) -> str:
    """A stored choice still opens when its language has been taken away."""
    if code not in codes() and info.mode != "json":
        raise ValueError(_("Choose {choices}.", choices=one_of(codes())))
    return code


LanguageCode = Annotated[str, StringConstraints(max_length=20), AfterValidator(_offered)]


class Preferences(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    # None follows the browser.
    language: LanguageCode | None = None
    autoplay: Autoplay = Autoplay.SAFE
    theme: Literal["system", "light", "dark", "contrast"] = "system"
    felt: Literal["green", "blue", "wine", "slate"] = "green"
    back: Literal["lattice", "waves", "stars", "plain"] = "lattice"
    faces: Literal["modern", "traditional"] = "modern"
    four_colours: bool = False
    # The language's own letters for the Ace and the courts, such as B, D and K.
    local_letters: bool = True
    left_handed: bool = False
    # Whether one tap makes a card's only move; if not, a tap selects.
    one_tap: bool = True
    # Whether one tap makes the obvious move even of a card that has a choice of places.
    always_obvious: bool = False
    large_print: bool = False
    # On an upright phone, the stock and waste lie under the thumb.
    stock_below: bool = True
    sound: bool = False
    show_score: bool = True
    show_clock: bool = True
    # Games whose three-line introduction has been seen.
    introduced: Annotated[list[GameId], Field(max_length=100)] = []

    @property
    def tap(self) -> Literal["select", "only", "obvious"]:
        """What `one_tap` and `always_obvious` come to. Players are shown them as one choice."""
        return "obvious" if self.always_obvious else "only" if self.one_tap else "select"


def change_preferences(connection: Connection, player_id: int, changes: Preferences) -> Preferences:
    """Take over the fields that `changes` was given, and keep the rest."""
    mine = players.c.id == player_id
    stored = connection.scalar(select(players.c.preferences).where(mine).with_for_update())
    given = changes.model_dump(exclude_unset=True)
    result = Preferences.model_validate_json(stored or "{}").model_copy(update=given)
    text = result.model_dump_json(exclude_defaults=True)
    connection.execute(update(players).where(mine).values(preferences=text))
    return result
