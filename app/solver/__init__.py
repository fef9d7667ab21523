"""The solver, who knows every card, and the `player`, who does not. Neither loads numba unasked.

`choice` gives a game one of three searches:

- `engine` plays any game whose declared table is all of its rules, as arrays that one compiled
  function reads.
- A kernel is compiled for one kind of table. It serves Poker, which the engine cannot play, and
  the games of which it decides at least two more deals in a hundred.
- `general`, the plain search, serves any other, and all where numba is missing. It skips no move,
  manages about 10,000 states a second, and stops at 150,000.

A state is a position without the details that cannot affect play, and its cost guesses the work
left. A beam search expands only the cheapest few states of each stage: it finds wins and proves
nothing. The `complete` search comes back for every state that it passed over, and when none is left
the loss is proved. It compares states in full, so a hash collision cannot cause a wrong verdict.
Memory holds about 1 million states with two packs, and up to 6 million in a kernel.

Kernels use the complete search, or one of their own. The engine takes turns between that and ever
wider beams, each with its costs varied a little and raised where the last one stuck. Its cost is a
weighted sum of features of each card. `benchmarks.train` learns a game's weights from the beam's
own wins, and a game without any gets a plain default. `tidy` then cuts every move that a win can do
without; Klondike and Canfield first search again for fewer trips through the stock.

Costs only order a search. These rules remove states, and each one's file says why no win is lost:

- With foundations: a card that safe autoplay would send up goes up at once. None is safe in Cruel
  or Calculation, or while a shuffled redeal is left, whose order the solver knows.
- The engine: twins are equal, and piles with the same rules have no order once the stock no longer
  deals to them.
- Yukon, Russian, Scorpion: a deal is lost if an easier game is, which forgets a moved card's column
  and only counts. No more red Sevens may have moved than there are black Eights to hold them.
- Fan, La Belle Lucie: a card is built at once on one that could only go home, and after the last
  redeal never over a lower card of its suit.
- Forty Thieves: a deal is lost if no column empties even when every free place stays free.
- Klondike, Canfield: a state forgets which black Eight a red Seven lies on. With draw 1 and
  unlimited passes, a card comes to the tableau only when the next move needs it. A deal is lost if
  it is so even with draw 1, unlimited passes and a free reserve.
- Klondike, Canfield, Golf, TriPeaks, Pyramid: drawing is part of the move that takes the drawn
  card. Of two states that differ only in how far they have drawn, the further one is dropped.
- Pyramid: Kings leave at once. A state is lost when the cards of a rank have too few partners that
  neither cover them nor lie under them.
- Aces Up: a loss is stored as just the cards that its search looked at, and rules out every state
  with those on top. Discarding is not always right, so keeping a card is searched too.
- Poker: hands are chosen best first, until those left cannot beat the best arrangement so far.

In every variant, the tests hold the engine's moves and positions to the rules', and have the plain
search confirm a loss, or two in CI. PATIENCE_CROSS_CHECKS=25 has tests/solver/test_cross_check.py
confirm 25.
"""
