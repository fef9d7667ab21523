"""The rules of every game: standard library only, with no I/O and no clock."""

# Stored with each game. Whatever a version fixes never changes; a change is a new version.
RULES_VERSION = 1
