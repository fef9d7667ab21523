"""Imported by the process that forks servers: the work that each would do alike at its start."""

import gc
from importlib import import_module

from app.languages.language import SOURCE, language
from app.players.preferences import Preferences
from app.rules.games import GAMES, every_variant
from app.web.jinja import environment
from app.web.offline.files import engine
from app.web.pages.pictures import diagram
from app.web.pages.traits import traits_of

for module in ("pytest", "app.cli.serve", "tests.support.forking"):
    import_module(module)
for template in environment().list_templates():
    environment().get_template(template)
# Most of the work of the kit for offline play.
engine(language(SOURCE))
for game in every_variant():
    traits_of(game)
for game_id in GAMES:
    diagram(game_id, Preferences(), language(SOURCE))
gc.freeze()
