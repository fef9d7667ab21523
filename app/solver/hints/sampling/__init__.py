"""Choosing among the ways to the next new card by playing out samples of the unseen ones."""
