"""Imported by the process that forks servers: the work that each would do alike at its start."""

import gc
from importlib import import_module

from app.web.jinja import environment

for module in ("pytest", "app.cli.serve", "tests.support.forking"):
    import_module(module)
for template in environment().list_templates():
    environment().get_template(template)
gc.freeze()
