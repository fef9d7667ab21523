"""The solver in the server: hints, verdicts, reviews and winnable deals."""
