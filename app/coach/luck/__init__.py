"""Telling luck from skill, in a solver process. docs/review.md gives the method."""
