"""Forty and Eight: Forty Thieves with eight columns and a second pass."""

from app.messages import pgettext
from app.rules.games.forty_thieves import FortyThieves


class FortyAndEight(FortyThieves):
    id = "forty-and-eight"
    name = pgettext("game", "Forty and Eight")
    other_names = ("40 and 8",)
    columns = 8
    passes = 2
