"""A player across all features: signing in, profiles, export and deletion."""
