"""Looking after the whole database: clearing away, and rebuilding what is cached."""
