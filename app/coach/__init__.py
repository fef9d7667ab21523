"""Help from the solver: hints for stored games, verdicts, reviews and puzzles."""
