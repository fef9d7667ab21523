"""What a page hands to static/js/board, which draws a game."""

from app.rules.game import Game
from app.rules.layout import Slot
from app.web.assets import asset_url


def board_setup(rules: Game) -> dict[str, object]:
    """The options of a `Board`, ready for JSON."""
    layouts = [list(map(_unless_usual, layout)) for layout in rules.layouts()]
    return {"layouts": layouts, "roles": rules.roles, "sprite": asset_url("cards.svg")}


def _unless_usual(slot: Slot) -> dict[str, object]:
    """Without the fields that have their defaults, which static/js/board/layouts.js puts back."""
    fields = slot._replace(x=round(slot.x, 3), y=round(slot.y, 3))._asdict()
    return {
        name: value for name, value in fields.items() if Slot._field_defaults.get(name) != value
    }
