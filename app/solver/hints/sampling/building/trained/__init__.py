"""Klondike with unlimited passes, played by merits that were learned from millions of games."""
