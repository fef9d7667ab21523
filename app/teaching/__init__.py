"""What the coach says about cards, read off the rules. It has only the standard library."""
