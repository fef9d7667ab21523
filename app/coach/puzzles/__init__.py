"""Positions in which only one move or plan keeps the win, and ratings for solving them."""
