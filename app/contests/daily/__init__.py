"""One deal a day for each game: the same for everybody, proved winnable, one try."""
