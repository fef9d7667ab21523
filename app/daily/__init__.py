"""One deal a UTC day for each game: the same for everybody, proved winnable, one try."""
