"""Leaderboards and statistics, kept as running totals."""
