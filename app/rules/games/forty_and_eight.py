"""Forty and Eight: Forty Thieves with eight columns and a second pass."""

from app.messages import _, pgettext
from app.rules.games.forty_thieves import FortyThieves
from app.rules.text import Text


class FortyAndEight(FortyThieves):
    id = "forty-and-eight"
    name = pgettext("game", "Forty and Eight")
    other_names = ("40 and 8",)
    columns = 8
    passes = 2

    text = Text(
        tagline=_("Forty Thieves with fewer columns and a second pass."),
        tips=(
            _("Use the first pass to start the foundations and to empty a column."),
            _("The second pass comes in the same order, so note where the low cards lie."),
            _(
                "Do not fill a space with a King unless you must. It will stay there until its "
                "suit is nearly done."
            ),
        ),
    )
