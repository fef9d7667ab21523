"""A finished game sent to a friend, who plays the same deal against the sender's clock."""
