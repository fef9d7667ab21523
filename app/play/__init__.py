"""Stored games: dealing, moving, finishing, replaying, and who may see what."""
