"""Winnable deals: finding them, grading them, and keeping some ready.

The computer's player tries a deal many times without thinking ahead, and slips now and then. It
looks at no face-down card. A deal's ease is what those tries are worth: 1 for a win, less a
thousandth for each move, and up to a tenth for a near miss. A deal that the solver does not win
within 300,000 states gets no level. Among the winnable deals of a variant, Easy is the easiest
tenth, Hard the hardest fifth, and Medium the rest.

Without numba the plain player has one try: Easy is a win, and Hard a loss far from one.
"""
