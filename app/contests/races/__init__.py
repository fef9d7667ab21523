"""Live races: two to eight players on one deal, against the wall clock."""
