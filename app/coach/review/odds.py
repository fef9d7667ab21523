"""A chance of winning, as a sentence in round numbers."""

from typing import NamedTuple

from app.teaching.words import Words, say

# Below this, odds are given in a hundred.
_RARE = 0.05


class Sentences(NamedTuple):
    never: str
    once: str
    some: str
    always: str


OF_DEAL = Sentences(
    "A good player hardly ever wins this deal.",
    "A good player wins this deal about once in {tries} tries.",
    "A good player wins this deal about {wins} times in {tries}.",
    "A good player wins this deal nearly always.",
)
FROM_HERE = Sentences(
    "A good player hardly ever wins from here.",
    "A good player wins from here about once in {tries} tries.",
    "A good player wins from here about {wins} times in {tries}.",
    "A good player wins from here nearly always.",
)


def in_odds(sentences: Sentences, chance: float) -> Words:
    tries = 100 if chance < _RARE else 10
    wins = int(chance * tries + 0.5)
    special = {0: sentences.never, 1: sentences.once, tries: sentences.always}
    return say(special.get(wins, sentences.some), wins=wins, tries=tries)
