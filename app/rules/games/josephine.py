"""Josephine: Forty Thieves, in which any run moves."""

from app.rules.games.forty_thieves import FortyThieves


class Josephine(FortyThieves):
    id = "josephine"
    name = "Josephine"
    other_names = ()
    by_free_space = False
