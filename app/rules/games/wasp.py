"""Wasp: Scorpion, with any card in a space."""

from app.messages import pgettext
from app.rules.cards import ANY_CARD
from app.rules.games.scorpion import Scorpion


class Wasp(Scorpion):
    id = "wasp"
    name = pgettext("game", "Wasp")
    when_empty = ANY_CARD
