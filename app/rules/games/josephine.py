"""Josephine: Forty Thieves, in which any run moves."""

from app.messages import _, pgettext
from app.rules.games.forty_thieves import FortyThieves
from app.rules.text import Text


class Josephine(FortyThieves):
    id = "josephine"
    name = pgettext("game", "Josephine")
    other_names = ()
    by_free_space = False

    text = Text(
        tagline=_("Forty Thieves, but whole runs move."),
        tips=(
            _("Build long runs freely. They move in one piece, however little room there is."),
            _("A run that is a whole column can join another, and leave you a space."),
            _(
                "The stock goes by only once. Keep a space for a low card that would be buried in "
                "the waste."
            ),
        ),
    )
