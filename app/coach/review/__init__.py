"""The review of a finished game: where it was lost, and by whose fault.

`pipeline` works out an `Analysis`, which is stored and has facts but no words. Each time that it is
read, `presenting` makes `Findings` of it. Their `moments` are one position each, and a moment's
sentences, arrows and win are all read off one line, so they cannot disagree.
"""
