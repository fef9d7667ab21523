"""Winnable deals: finding them, grading them, and keeping some ready."""
