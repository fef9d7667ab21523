"""Forty and Eight: Forty Thieves with eight columns and a second pass."""

from app.rules.games.forty_thieves import FortyThieves


class FortyAndEight(FortyThieves):
    id = "forty-and-eight"
    name = "Forty and Eight"
    other_names = ("40 and 8",)
    columns = 8
    passes = 2
