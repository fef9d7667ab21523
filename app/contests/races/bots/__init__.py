"""Computer players. Their timed moves are worked out beforehand, so no process has to play them."""
