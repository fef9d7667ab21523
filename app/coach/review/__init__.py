"""The review of a finished game: where it was lost, and by whose fault."""
