"""Winnable deals: finding them, grading them, and keeping some ready.

A simple player tries a deal 1,000 times, or 200 if it wins ten of those. It follows rules of thumb,
makes a random sensible move three times in ten, never takes one back, and looks at no face-down
card. It does know a stock that comes round again, as anybody does after one pass. Cruel, Poker and
Dozen't Matter get 50 tries by the greedy player. Rules of thumb hardly ever win Spider with several
suits, Spiderette or Simple Simon, so those get 8 by the hints' beam search, 1 to 8 tables wide.

A deal's ease is the share of tries won. Deals with no win come below all others, ordered by the
states that the solver needs to find one; a deal that needs over 300,000 gets no level. Among the
winnable deals of a variant:

- Easy is the easiest tenth, and any that is won four times in five.
- Hard is the hardest quarter. Where the simple player wins some of those, it is only the deals that
  it wins at most an eighth as often as an Easy one, or else the hardest fiftieth.
- Medium is the rest.

Without numba the greedy player grades every game: Easy is a win in ten tries, and Hard is none.
"""
