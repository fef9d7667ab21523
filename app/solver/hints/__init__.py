"""Hints that use only what the player has seen.

First the unseen cards are replaced by stand-ins in a fixed order, so deals that look the same get
the same move and reason. Poker's 27 undealt cards are unseen, and a stock is seen after a redeal.
Work is bounded by counts, never by the clock, and samples are seeded from what is visible.

Choosing the move:

- With nothing unseen: the solver's win, if it finds one within 150,000 states.
- Otherwise a search lists the ways to the next new card. Each is tried in the same samples of the
  unseen cards, and every round drops the worse half. A trial game, or rollout, takes the likeliest
  move by rules of thumb, which `sampling.styles` picks from the declared table. In some games it
  may back out of a few dead ends, and a win then counts for less.
- Klondike with unlimited passes has learned merits in place of rules of thumb, for 18 traits of a
  play. With draw 1 a redeal costs 100 points, so a card is played as the stock passes it if that
  leaves a place for every card that may need one; cards below the Five wait, as they cover cards
  that must soon go up. With draw 3 the hints look through the whole stock before taking from it.
- Spider and Spiderette: a beam of 100 tables finds the tidiest, with few face-down cards, few
  breaks in suits, an empty column, and room for many ranks. With one suit the beam is 50, and
  samples choose among the best three. It breaks a run only to make another or as a last resort,
  and deals only when no card can be turned up.
- Poker: the card is tried in each row, and the game finished 6,000 times.
- With no win and no new card in reach: a line that still plays cards, for the score.
- Without numba, or with rules that no table declares: `lookahead`, which needs only the standard
  library and no thread or process. With nothing unseen it seeks a win within 2,000 states.

`app.teaching.hints` puts the line into words.

Following hints ends: every line leads to a win, a new card or more cards played. Its rest comes
back as the plan, which is replayed at the next hint and mended if autoplay has run ahead. Without a
plan, the line is worked out again from the last progress, so two hints do not undo each other.
"""

from app.solver.hints.advice import hint, warm_up

__all__ = ["hint", "warm_up"]
