"""Searching, hints and review. Imports only the rules."""
