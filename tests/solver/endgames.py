"""Seeded positions for checking the solver. A win is replayed, so only a loss can be wrong."""

import random
from functools import cache, reduce

from app.rules.cards import DECK
from app.rules.games import every_variant
from app.rules.position import Pile
from app.solver.outcome import Verdict
from app.solver.search import solve

PATIENT = 600.0
_VARIANTS = list(every_variant())
# Variants that differ only in their scores are searched alike.
DISTINCT = [
    game
    for index, game in enumerate(_VARIANTS)
    if all(game.table != g.table for g in _VARIANTS[:index])
]


def verdict_of(game, position, states=30_000):
    return solve(game, position, PATIENT, states, quick=True).verdict


def wander(game, position, chance, moves):
    """Random play. Choosing the kind of move first keeps draws from being crowded out."""
    for _ in range(moves):
        plays = game.plays(position)
        if not plays:
            return
        kinds = {}
        for play in plays:
            kind = tuple(game.roles[name] for shift in play.shifts[:1] for name in shift[:2])
            kinds.setdefault(kind, []).append(play)
        position = game.carry_out(position, chance.choice(chance.choice(list(kinds.values()))))
        yield position


@cache
def first_win(game):
    """The first numbered deal that a short search wins, and its line."""
    for seed in range(1, 200):
        start = game.start(str(seed))
        if (found := solve(game, start, PATIENT, 100_000, quick=True)).verdict is Verdict.WINNABLE:
            return start, found.moves
    raise AssertionError(f"No deal of {game} was won.")


def just_lost(game, seed, states):
    """Follow part of a win, then stray until this many states are enough to prove a loss."""
    chance = random.Random(f"{game} {seed}")
    start = game.start(str(seed))
    found = solve(game, start, PATIENT, 30_000, quick=True)
    if found.verdict is Verdict.UNWINNABLE and found.states < states:
        yield start
    if found.verdict is not Verdict.WINNABLE:
        return
    for _ in range(6):
        followed = int(len(found.moves) * chance.uniform(0, 0.9))
        position = reduce(game.play, found.moves[:followed], start)
        strayed = list(wander(game, position, chance, 40))
        low, high = -1, len(strayed) - 1
        if not strayed or verdict_of(game, strayed[high], states) is not Verdict.UNWINNABLE:
            continue
        while high - low > 1:
            middle = (low + high) // 2
            if verdict_of(game, strayed[middle], states) is Verdict.UNWINNABLE:
                high = middle
            else:
                low = middle
        yield strayed[high]


def miniature(game, seed):
    """A Klondike or Canfield with all but the highest cards home: small enough for plain search."""
    chance = random.Random(f"{game} {seed}")
    position = game.start(str(seed))
    base = position.base or 7
    piles, left = dict.fromkeys(position.piles, Pile()), []
    copies = game.table.pack.copies
    for index, (name, foundation) in enumerate(game.foundations.items()):
        pack = game.table.pack.cards[index % copies * len(DECK) :][: len(DECK)]
        suit = [card for card in pack if card.suit == foundation.suit]
        suit.sort(key=lambda card: (card.rank - base) % 13)
        home = chance.randint(6, 9) if copies == 1 else chance.randint(8, 10)
        piles[name] = Pile(tuple(suit[:home]))
        left += suit[home:]
    chance.shuffle(left)
    piles["s"] = Pile.face_down([left.pop() for _ in range(chance.randint(3, 8))])
    # Low cards lie deep often enough to lose many of these.
    left.sort(key=lambda card: (card.rank - base) % 13 + chance.uniform(0, 5))
    if game.id == "canfield":
        dealt = {f"t{number}": [left.pop()] for number in range(1, 5)} | {"r1": left[:13]}
        piles["w"] = Pile(tuple(left[13:]))
    else:
        dealt = {f"t{number + 1}": left[number::3] for number in range(3)}
    piles |= {name: Pile.face_down(cards).top_turned_up() for name, cards in dealt.items()}
    return position._replace(piles=piles, base=base)
