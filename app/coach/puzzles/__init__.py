"""Positions in which only one move or plan keeps the win, and ratings for solving them.

There must be a key move, within the first four card moves of the solver's win, that every win has
to make. Every move is solved, and those that keep the win are followed to the key move, through at
most 16 positions and three more for each card of a stock that comes round. Those are stored, so a
player's move is judged by looking it up.

                                  The solver's own              A player's mistake
    Cards in stock and waste      At most 12; none in Spider    At most 24
    States to prove a move lost   At most 2,000                 At most 40,000
    First moves that win          One; two if cards are built   Any
    Solved by random moves        At most 35%; 50% if built     At most 90%

The solver finds its own on fresh seeds that are never dealt, by playing late into a deal and then
at random until the next move would lose. In Spider, where a win is slow to find, it first looks for
a position with few moves, some of them dead ends. A player's are the moves that lost their reviewed
games, whose seeds are public. Where such a position has no key move, any move that keeps the win
solves it.

A puzzle's rating starts at 900 + 400 log10 of the odds against random moves + 100 for each card
that the plan moves. Ratings are records, not caches: a rebuild leaves them, and so does deleting a
player who moved them.
"""
