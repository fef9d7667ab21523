"""A casual player, with the rules alone: it makes a move that catches the eye, and has no plan."""

from random import Random

from app.rules.autoplay import Autoplay, run_autoplay
from app.rules.history import Entry, History
from app.rules.moves import Command
from app.rules.piles import Role
from app.teaching.steps import step_of

# The share of moves that it fails to notice.
OVERLOOKED = 0.1
MOST_MOVES = 250
PLAIN_GAIN, TIDIES, TURN, LAST_RESORT = 4, 3, 2, 1


def casual_game(game, seed, autoplay=Autoplay.SAFE):
    """The positions met, and the move made in each but the last. Autoplay has run in them all."""
    chance = Random(f"{game} {seed}")
    positions, moves = [run_autoplay(game, game.start(str(seed)), autoplay)[0]], []
    visited = {game.key(positions[0])}
    while len(moves) < MOST_MOVES:
        steps = [step_of(game, positions[-1], move) for move in game.legal_moves(positions[-1])]
        pulls = [(pull(game, step), step) for step in steps if game.key(step.after) not in visited]
        pulls = [pair for pair in pulls if pair[0]]
        if not pulls:
            break
        noticed = [pair for pair in pulls if chance.random() > OVERLOOKED] or pulls
        _, step = max(noticed, key=lambda pair: pair[0] + chance.random())
        moves.append(step.move)
        positions.append(run_autoplay(game, step.after, autoplay)[0])
        visited |= {game.key(step.after), game.key(positions[-1])}
    return positions, moves


def casual_log(game, seed, autoplay=Autoplay.SAFE) -> list[Entry]:
    """The same game, finished, for `write_record`."""
    history, (positions, moves) = History.deal(game, str(seed)), casual_game(game, seed, autoplay)
    ending = [] if game.is_over(positions[-1]) else [Command.RESIGN]
    return [history.request(action, autoplay) for action in (None, *moves, *ending)]


def pull(game, step):
    if not step.cards:
        return TURN
    if step.comes_from(Role.FOUNDATION):
        return 0
    if step.goes_to(Role.CELL):
        return LAST_RESORT * step.comes_from(Role.TABLEAU)
    if step.turned_up or not step.goes_to(Role.TABLEAU) or not game.order:
        return PLAIN_GAIN
    if not step.comes_from(Role.TABLEAU):
        return PLAIN_GAIN
    if step.fills_space:
        return LAST_RESORT * bool(step.bared)
    base, runs = step.before.base, game.table.run_order or game.order
    was_built = step.bared and step.card.face in game.order.guests(step.bared, base)
    was_in_run = step.bared and step.card.face in runs.guests(step.bared, base)
    joins_run = step.card.face in runs.guests(step.host, base)
    return TIDIES if not was_built or (joins_run and not was_in_run) else 0
