"""A game's rules in words, written from its table, so that the two cannot disagree.

Every function here matches the exact declarations that its sentences are true of, and raises
`Undescribed` for any other. A sentence counts at most one thing, so that it has one plural.
"""
