"""Wasp: Scorpion, with any card in a space."""

from app.rules.cards import ANY_CARD
from app.rules.games.scorpion import Scorpion


class Wasp(Scorpion):
    id = "wasp"
    name = "Wasp"
    when_empty = ANY_CARD
