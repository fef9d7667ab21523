"""A weekly competition among people who know each other.

Every write locks the club's row first, before any race, game or player, and brings its round up
to date: see `rounds.hold`. So a round is opened and scored once, whichever node gets there first.
"""
