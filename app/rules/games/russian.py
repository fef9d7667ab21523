"""Russian Solitaire: Yukon, built down in suit."""

from app.messages import pgettext
from app.rules.building import IN_SUIT
from app.rules.games.yukon import Yukon


class Russian(Yukon):
    id = "russian"
    name = pgettext("game", "Russian Solitaire")
    building = IN_SUIT
