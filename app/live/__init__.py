"""Who is listening to what, and telling them."""
