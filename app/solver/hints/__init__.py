"""Hints that use only what the player has seen. `app.solver.player` chooses their lines.

Following hints ends: every line leads to a win, a new card or more cards played. Its rest comes
back as the plan, which is replayed at the next hint and mended if autoplay has run ahead. Without a
plan, the line is worked out again from the last progress, so two hints do not undo each other.
"""

from app.solver.hints.advice import hint, warm_up

__all__ = ["hint", "warm_up"]
