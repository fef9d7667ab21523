"""Russian Solitaire: Yukon, built down in suit."""

from app.messages import _, pgettext
from app.rules.building import IN_SUIT
from app.rules.games.yukon import Yukon
from app.rules.text import Text


class Russian(Yukon):
    id = "russian"
    name = pgettext("game", "Russian Solitaire")
    building = IN_SUIT

    text = Text(
        title=name,
        tagline=_("Yukon built in suit, and far harder."),
        tips=(
            _(
                "Each card has only one place to go. Pick a card that hides face-down ones, and "
                "work back to the move that frees its place."
            ),
            _("Make the moves that need a top card before you cover that card."),
            _("Few deals can be won. Choose Easy, Medium or Hard to be sure of a chance."),
        ),
    )
