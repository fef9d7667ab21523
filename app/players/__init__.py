"""Who is playing: guests, accounts, their devices and their preferences."""
