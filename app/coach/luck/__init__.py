"""Telling luck from skill, in a solver process.

Where nothing is hidden, the chance of winning is the solver's 1 or 0. Elsewhere:

1. The unseen cards are replaced by stand-ins, so deals that look the same get the same figure.
2. A cut-down hint search finds a way to the next new card. A win in the seen cards gives 1, and
   a card that can never be paired 0.
3. From there the player's rollouts play on, each in another shuffle of the unseen cards: 200 for
   the policy, 32 where it goes by a value, and 2,000 in Poker.
4. Rollouts win less often than the hints, so a logistic curve corrects their result. A game with no
   fitted curve takes it as it is.

With cards unseen, a move is a mistake if the hints' line does better in the same shuffles by three
standard errors, and by a third of the chance: at least 3 points, and 10 are always enough. Where
the win was certain, 3 are enough. The played move is given its best continuation. Every move gets a
rough look, and the eight that seem worst get four times the samples.
"""
