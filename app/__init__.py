"""Patience: thirteen solitaire games in the browser."""
