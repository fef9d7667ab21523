"""Playing one deal against others: daily deals, challenges and races."""
