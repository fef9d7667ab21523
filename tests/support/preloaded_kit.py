"""Like `preloaded`, for a run with tests of offline play: most of the work of its kit."""

import gc

from app.languages.language import SOURCE, language
from app.players.preferences import Preferences
from app.rules.games import GAMES, every_variant
from app.web.offline.files import engine
from app.web.pages.pictures import diagram
from app.web.pages.traits import traits_of

engine(language(SOURCE))
for game in every_variant():
    traits_of(game)
for game_id in GAMES:
    diagram(game_id, Preferences(), language(SOURCE))
gc.freeze()
