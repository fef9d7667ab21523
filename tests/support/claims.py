"""Checking what the coach says against the cards, by the rules and none of the coach's own tests.

Each sentence has a pattern with a check. One that matches no pattern fails.
"""

import re
from itertools import accumulate, product
from typing import NamedTuple

from app.messages import Message
from app.rules.moves import Pair, Turn
from app.teaching.words import move_words

CARD = (
    r"[Tt]he (?:face-down )?\w+ of (?:club|diamond|heart|spade)s"
    r"(?: in column \d+| in cell \d+| in the \w+| on the foundation)?"
)
PLACES = {"column": "t", "cell": "c", "waste": "w", "stock": "s", "reserve": "r", "foundation": "f"}
NUMBERS, TEXTS = ("count", "more", "fewer"), ("rank", "hand")
CLAIMS = {}


class Said(NamedTuple):
    """What sentences are about: a line, and the move that is found worse, if there is one."""

    game: object
    position: object
    line: tuple
    worse: object = None
    sees_all: bool = False

    @property
    def positions(self):
        return list(accumulate(self.line, self.game.play, initial=self.position))

    @property
    def steps(self):
        """Each move of the line, with the position that it is made in."""
        return list(zip(self.positions, self.line, strict=False))

    @property
    def after(self):
        return self.game.play(self.position, self.line[0])

    @property
    def after_worse(self):
        return self.game.play(self.position, self.worse)

    def shift(self, move, position=None):
        return self.game.check(position or self.position, move).shifts[0]

    def moves_of(self, card, position=None):
        return [m for m in self.game.legal_moves(position or self.position) if card in moved(m)]

    def can_lift(self, card, position):
        name, index = position.find_face_up(card) or ("", 0)
        source = self.game.sources.get(name)
        return bool(source) and position.size(name) - index <= source.reach(position, name)


def moved(move):
    return () if isinstance(move, Turn) else tuple(move) if isinstance(move, Pair) else move[:1]


def place_of(position, card):
    return next((n, p.cards.index(card)) for n, p in position.piles.items() if card in p.cards)


def face_down(position):
    """Outside the stock."""
    return sum(pile.down.bit_count() for name, pile in position.piles.items() if name != "s")


def claim(*templates):
    def register(check):
        for template in templates:
            CLAIMS[template] = (
                re.compile(re.sub(r"\\{(\w+)\\}", _group, re.escape(template))),
                check,
            )
        return check

    return register


def is_whole(part):
    """Whether it is a message with no plain text in it, so that all of it can be translated."""
    if isinstance(part, list):
        return all(map(is_whole, part))
    if isinstance(part, Message):
        return part.id == "symbol" or is_whole(list(part.args.values()))
    return isinstance(part, int)


def check_sentences(said, text, marked):
    """Gives the templates that it met."""
    assert is_whole(text), text
    met, named = [], set()
    for sentence in re.split(r"(?<=[.?]) ", text):
        found = [(t, m) for t, (pattern, _) in CLAIMS.items() if (m := pattern.fullmatch(sentence))]
        assert found, f"Nothing checks this: {sentence}"
        template, match = found[0]
        parts = match.groupdict()
        readings = product(*(_meanings(said, name, part, marked) for name, part in parts.items()))
        readings = (dict(zip(parts, reading, strict=True)) for reading in readings)
        true = next((one for one in readings if CLAIMS[template][1](said, **one)), None)
        assert true is not None, (sentence, said)
        said = said._replace(worse=said.worse or true.get("move"))
        named |= {c for words in re.findall(CARD, sentence) for c in _cards(said, words, marked)}
        met.append(template)
    assert named == set(marked), (text, marked)
    return met


def _group(match):
    name = match[1]
    form = r"\d+" if name in NUMBERS else ".+" if name in (*TEXTS, "move") else CARD
    return f"(?P<{name}>{form})"


def _meanings(said, name, words, marked):
    if name in NUMBERS or name in TEXTS:
        return [int(words) if name in NUMBERS else words]
    if name != "move":
        return _cards(said, words, marked)
    game, position = said.game, said.position
    moves = [m for m in game.legal_moves(position) if move_words(game, position, m) == words]
    assert len({game.key(game.play(position, move)) for move in moves}) == 1, words
    return moves


def _cards(said, words, marked):
    """The marked cards that these words can mean. They must be known, and told from their twins."""
    position = said.position
    name, kind, number = re.search(r"(\w+ of \w+)(?: .n (?:the )?(\w+) ?(\d*))?", words).groups()
    pile = PLACES[kind] + number if kind else ""
    alike = [
        card
        for place, cards in position.piles.items()
        if place == pile or place[0] == pile or not pile
        for card in cards.cards
        if card.name == name
    ]
    meant = [card for card in marked if card in alike]
    assert meant, (words, marked)
    places = {card: place_of(position, card) for card in alike}
    for card in meant:
        home, index = places[card]
        assert said.sees_all or not position.unseen().get(home, 0) >> index & 1, words
    if all(map(position.find_face_up, meant)) and places[meant[0]][0][0] == "t":
        in_sight = {places[card][0] for card in alike if position.find_face_up(card)}
        assert len({place for place in in_sight if place[0] == "t"}) == 1, words
    return meant
