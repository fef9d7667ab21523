"""What a page hands to static/js/board, which draws a game."""

from app.rules.game import Game
from app.web.assets import asset_url


def board_setup(rules: Game) -> dict[str, object]:
    """The options of a `Board`, ready for JSON."""
    layouts = [[slot._asdict() for slot in layout] for layout in rules.layouts()]
    return {"layouts": layouts, "roles": rules.roles, "sprite": asset_url("cards.svg")}
