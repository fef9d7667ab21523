"""The learned player. It knows a game only by its declared table and its trained weights.

To choose, a beam search lists the ways to the next new card that the policy likes best. Each is
rolled out by the policy in the same samples of the unseen cards, and the worse ways are dropped as
the samples grow. A rollout may back out of a dead end, but never past a card that it has turned up.
A shuffled redeal counts as a new card, and the way to it plays as many cards as it can.
The policy is a sum of weights. In Klondike in threes it has a hidden `layer` too.

In Spider's family, Forty Thieves and Florentine, a good move is the end of a long rearrangement
that no policy foresees. There the beam goes by a learned value of the table. A rollout plays a few
lines on with a narrow beam, and takes the value of the last on trust. In Spider's family that helps
little in choosing, so the beam's best way is taken as it is.
"""
