"""Hints that use only what the player has seen. docs/hints.md gives the method."""

from app.solver.hints.advice import hint, warm_up

__all__ = ["hint", "warm_up"]
