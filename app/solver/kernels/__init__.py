"""Compiled searches, one game or family to a module. Importing any of them loads numba."""
