"""Josephine: Forty Thieves, in which any run moves."""

from app.messages import pgettext
from app.rules.games.forty_thieves import FortyThieves


class Josephine(FortyThieves):
    id = "josephine"
    name = pgettext("game", "Josephine")
    other_names = ()
    by_free_space = False
