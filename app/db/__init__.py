"""Storage: the tables, transactions on SQLite or PostgreSQL, and migrating."""
