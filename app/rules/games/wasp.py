"""Wasp: Scorpion, with any card in a space."""

from app.messages import _, pgettext
from app.rules.cards import ANY_CARD
from app.rules.games.scorpion import Scorpion
from app.rules.text import Text


class Wasp(Scorpion):
    id = "wasp"
    name = pgettext("game", "Wasp")
    when_empty = ANY_CARD

    text = Text(
        tagline=_("Scorpion with less sting: any card fills a space."),
        tips=(
            _("Work for an empty column. With it you can lay bare any face-up card."),
            _(
                "Use a space to lift the cards off a face-down one, then look for a way to empty "
                "it again."
            ),
            _("Try to have a space when you deal the stock, so that you can move what it brings."),
        ),
    )
