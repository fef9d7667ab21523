"""Where puzzles come from: the solver's own play, and a player's mistakes. Jobs for the pool."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, takewhile
from random import Random

from app.coach.puzzles.proving import MOST_STATES, Prover, Unclear
from app.coach.puzzles.puzzle import (
    AUTOPLAY,
    Composed,
    Puzzle,
    after,
    allowed_plays,
    positions_along,
)
from app.coach.puzzles.traps import telling_trap
from app.coach.review.winning_line import follow
from app.rules.autoplay import run_autoplay
from app.rules.cards import NO_CARD
from app.rules.game import Game
from app.rules.history import Entry, History
from app.rules.moves import Move, Turn
from app.rules.piles import STOCK, WASTE
from app.rules.position import Position
from app.rules.record import write_record
from app.rules.stocks import ToColumns
from app.workers.jobs import Report

# What a person can be asked to think through: cards still to be drawn, states that refute a wrong
# move, and cards that a plan moves.
_MOST_IN_HAND, _LONGEST_PROOF, _LONGEST_PLAN = 12, 2000, 4
# A mistake is worth seeing again even with a whole stock to read.
_MOST_IN_HAND_AT_A_MISTAKE = 24
_LONGEST_OPENING, _WALKS, _LONGEST_WALK = 300, 6, 40
_FEW_MOVES, _LONGEST_SEQUEL = 4, 40
# The chance that random moves solve it.
_EASIEST_MISTAKE = 0.9
# How often a careless builder with a waste moves a card if it can, so that its hand empties.
_EAGERNESS = 0.8


def from_own_play(
    game: Game, report: Report, seeds: Sequence[str], seconds: float
) -> Composed | None:
    """The solver plays late into a deal, and on carelessly until there is only one way left."""
    from app.solver.search import warm_up

    warm_up(game)
    prover = Prover(game, seconds, _LONGEST_PROOF)
    look = _among_dead_ends if isinstance(game.stock, ToColumns) else _among_traps
    for seed in takewhile(lambda _: not prover.is_late, seeds):
        chance, history, log = Random(seed), History.deal(game, seed), [Entry(None)]
        with suppress(Unclear):
            _open(prover, history, log, chance)
            if _is_late(game, history.position) and (puzzle := look(prover, history, log, chance)):
                return Composed(_finished(game, puzzle), write_record(game, seed, log))
    return None


def from_mistake(
    game: Game, report: Report, position: Position, mistake: Move, seconds: float
) -> Puzzle | None:
    """None unless the mistake did lose the game, and enough other moves would lose it too."""
    from app.solver.search import warm_up

    warm_up(game)
    prover, start = Prover(game, seconds), _settled(game, position)
    if _in_hand(game, start) > _MOST_IN_HAND_AT_A_MISTAKE:
        return None
    with suppress(Unclear):
        if prover.wins(start) and not prover.wins(game.play(position, mistake)):
            puzzle = prover.puzzle_at(start, _LONGEST_PLAN) or prover.choice_at(start)
            if puzzle and puzzle.blind_chance <= _EASIEST_MISTAKE:
                return _finished(game, puzzle, mistake)
    return None


def _finished(game: Game, puzzle: Puzzle, mistake: Move | None = None) -> Puzzle:
    """With its sequel, and its theme: that of the mistake, if it has one."""
    from app.solver.search import solve

    end = positions_along(game, puzzle.holding[0], puzzle.solution)[-1]
    win = solve(game, end, math.inf, MOST_STATES).moves
    strides = follow(game, end, win, AUTOPLAY)[:_LONGEST_SEQUEL]
    puzzle = puzzle._replace(sequel=[stride.move for stride in strides])
    trap = telling_trap(game, puzzle, mistake)
    return puzzle._replace(theme=trap.finding.theme.id if trap else None)


def _open(prover: Prover, history: History, log: list[Entry], chance: Random) -> None:
    """Until few cards are in hand. Played well so far, a building game could hardly be lost."""
    game, start = history.game, history.position
    if game.order:
        moves = (move for move, _ in islice(_walk(game, start, chance), _LONGEST_OPENING))
    else:
        moves = (move for move in prover.winning_line(start)[:-1])
    for move in takewhile(lambda _: not _is_late(game, history.position), moves):
        log.append(history.request(move, AUTOPLAY))


def _among_traps(
    prover: Prover, history: History, log: list[Entry], chance: Random
) -> Puzzle | None:
    game = history.game
    for _ in range(_WALKS):
        if game.is_over(history.position) or not prover.surely_wins(history.position):
            break
        has_trap = _play_up_to_a_trap(prover, history, log, chance)
        if has_trap and (puzzle := _if_sharp(prover, game, history.position, chance)):
            return puzzle
    return None


def _among_dead_ends(
    prover: Prover, history: History, log: list[Entry], chance: Random
) -> Puzzle | None:
    """For a table so full that a win is slow to find: the quick losses are looked for first."""
    game = history.game
    for move, position in islice(_walk(game, history.position, chance), _LONGEST_WALK):
        log.append(history.request(move, AUTOPLAY))
        if len(plays := game.plays(position)) > _FEW_MOVES:
            continue
        dead = sum(prover.is_dead_end(after(game, position, play)) for play in plays)
        if dead == len(plays):
            break
        if dead >= len(plays) - 2 and dead:
            return _if_sharp(prover, game, position, chance)
    return None


def _play_up_to_a_trap(prover: Prover, history: History, log: list[Entry], chance: Random) -> bool:
    """Up to a move that would lose. A builder then uses up the moves that leave it standing."""
    game = history.game
    walk = list(islice(_walk(game, history.position, chance), _LONGEST_WALK))
    kept = bisect_left(walk, True, key=lambda step: not prover.surely_wins(step[1]))
    log += [history.request(move, AUTOPLAY) for move, _ in walk[:kept]]
    if kept == len(walk):
        return False

    def leaves_the_trap(position: Position) -> bool:
        traps = [play for play in game.plays(position) if play.move == walk[kept][0]]
        loses = any(not prover.wins(after(game, position, play)) for play in traps)
        return loses and prover.surely_wins(position)

    if game.order:
        onward = islice(_walk(game, history.position, chance, leaves_the_trap), _LONGEST_WALK)
        log += [history.request(move, AUTOPLAY) for move, _ in onward]
    return True


def _walk(
    game: Game,
    position: Position,
    chance: Random,
    is_wanted: Callable[[Position], bool] = lambda position: True,
) -> Iterator[tuple[Move, Position]]:
    """Random moves that lead somewhere new, each with the position after it."""
    seen = {game.key(position)}
    while True:
        plays = allowed_plays(game, position)
        chance.shuffle(plays)
        if game.order and WASTE in game.sources and chance.random() < _EAGERNESS:
            plays.sort(key=lambda play: isinstance(play.move, Turn))
        for play in plays:
            reached = after(game, position, play)
            if game.key(reached) not in seen and is_wanted(reached):
                break
        else:
            return
        position = reached
        seen.add(game.key(position))
        yield play.move, position


def _is_late(game: Game, position: Position) -> bool:
    """Nobody can think past a deal onto the columns."""
    most = 0 if isinstance(game.stock, ToColumns) else _MOST_IN_HAND
    return _in_hand(game, position) <= most


def _if_sharp(prover: Prover, game: Game, position: Position, chance: Random) -> Puzzle | None:
    """One move may keep the win; where cards are built, a plan may also begin in two ways."""
    most_winning, most_chance = (2, 0.5) if game.order else (1, 0.35)
    start, winning = _settled(game, position), 0
    for option in prover.options(start):
        winning += option.wins and not prover.is_endless(option.play)
        if winning > most_winning:
            return None
    puzzle = prover.puzzle_at(start, chance.randint(1, _LONGEST_PLAN))
    return puzzle if puzzle and puzzle.blind_chance <= most_chance else None


def _settled(game: Game, position: Position) -> Position:
    return run_autoplay(game, position._replace(taken_down=NO_CARD), AUTOPLAY)[0]


def _in_hand(game: Game, position: Position) -> int:
    """The cards that the table cannot show, and that can still come into play."""
    in_play = [name for name in (STOCK, WASTE) if name == STOCK or name in game.sources]
    return position.size(*(name for name in in_play if name in position.piles))
