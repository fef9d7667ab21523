"""Short lessons: a few sentences, and three small positions that are set by hand.

Each position has a goal, an answer that reaches it, and in a theme's lesson a tempting move that
loses. tests/coach/lessons has the solver prove that the answer keeps the win and the trap does not.
A learner may reach the goal in any way, and is stopped only once it is proved to be out of reach.

The moves of a try are not stored. The table sends them all each time, and only success is kept.
"""
