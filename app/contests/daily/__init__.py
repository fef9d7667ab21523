"""Daily deals: the same for everybody and proved winnable, with one try for the board."""
