"""Simple players that had no part in grading a deal, and so can check its level."""

import random
from collections import Counter
from functools import reduce

from app.deals.graders import Grader, grader_for
from app.rules.autoplay import Autoplay
from app.rules.game import Game
from app.rules.games.poker import Poker
from app.rules.moves import Play, Turn
from app.rules.piles import Role
from app.rules.position import Position
from app.solver.greedy import greedy_wins
from app.solver.hints.players import follow_hints
from app.solver.hints.sampling.simple import simple_wins

LONGEST_GAME = 300
# The greedy player grades the first two, and hardly ever wins the others.
PLAYED_BY_HABIT = ("cruel", "poker", "aces-up", "black-hole", "florentine", "golf")
# Rules of thumb are quick, so they get so many times the tries.
TRIES_BY_THUMB = 100


def second_players_wins(game: Game, start: Position, tries: int) -> tuple[int, int]:
    """The wins, and the tries that were made."""
    if game.id in PLAYED_BY_HABIT:
        return sum(wins_by_habit(game, start, random.Random(n)) for n in range(tries)), tries
    if game.id == "dozen" or game.options.get("suits") == "2":
        return simple_wins(game, start, TRIES_BY_THUMB * tries), TRIES_BY_THUMB * tries
    if grader_for(game) is not Grader.TIDY or game.id == "simple-simon":
        return greedy_wins(game, start, tries), tries
    # No simple player wins with four suits. The hints do, but judge a table as the grader does.
    return game.is_won(reduce(game.play, follow_hints(game, start, Autoplay.OFF), start)), 1


def wins_by_habit(game: Game, position: Position, chance: random.Random) -> bool:
    for _ in range(LONGEST_GAME):
        if not (plays := game.plays(position)):
            break
        chance.shuffle(plays)
        position = game.carry_out(position, max(plays, key=lambda p: habit(game, position, p)))
    return game.is_won(position)


def habit(game: Game, position: Position, play: Play) -> int:
    """Cards are cleared, from the tallest column; else built; and the stock comes last."""
    if isinstance(play.move, Turn):
        return 0
    source, target, *_ = play.shifts[0]
    if isinstance(game, Poker):
        return by_suit(position, source, target)
    if game.roles[target] not in (Role.TABLEAU, Role.RESERVE):
        goes_on = game.id == "black-hole" and bool(game.plays(game.carry_out(position, play)))
        return 4 + position.size(source) + 4 * goes_on
    if game.id == "florentine":
        return for_the_cross(game, position, source, target)
    return 1 if position.size(target) or position.size(source) > 1 else -1


def for_the_cross(game: Game, position: Position, source: str, target: str) -> int:
    """A lone card joins another to make room, and a space is kept for the waste."""
    if position.size(target):
        return 3 if game.roles[source] is Role.WASTE or position.size(source) == 1 else -1
    return 1 if game.roles[source] is Role.WASTE else -1


def by_suit(position: Position, source: str, target: str) -> int:
    """In Poker each suit has its row."""
    suit = position.piles[source].cards[-1].suit
    suits = Counter(card.suit for card in position.piles[target].cards)
    return len(suits) - 9 if suits.keys() - {suit} else suits[suit]
