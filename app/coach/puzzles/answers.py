"""What a puzzle teaches, once it is answered. It needs no solver, so old puzzles have it too."""

from pydantic import BaseModel, Field
from sqlalchemy import Connection

from app.coach.practice import Practice, ThemeOfMistakes, lesson_on
from app.coach.puzzles.dead_ends import explore
from app.coach.puzzles.demonstrations import Demonstration, Demonstrator, open_scene
from app.coach.puzzles.puzzle import AUTOPLAY, Puzzle, positions_along
from app.coach.puzzles.traps import Trap, telling_trap, theme_of
from app.coach.puzzles.tries import Try, own_try
from app.errors import Conflict
from app.messages import _, sentences
from app.rules.history import Status
from app.rules.moves import Command, parse_move
from app.teaching.words import move_words

# Enough to see what the key move was for.
_SHOWN_OF_SEQUEL = 6


class Explained(BaseModel):
    theme: ThemeOfMistakes | None
    lesson: Practice | None = Field(description="The one on that theme.")
    answer: Demonstration = Field(description="The solution, and a little of the win after it.")
    miss: Demonstration | None = Field(description="Why this try's last move lost, if it did.")


def explain(connection: Connection, try_id: str, player_id: int | None) -> Explained:
    attempt = own_try(connection, try_id, player_id)
    if attempt.status is Status.PLAYING and not attempt.again:
        raise Conflict("not_answered", _("Answer this puzzle first, or give it up."))
    game, puzzle = attempt.stored.rules, attempt.stored.puzzle
    demonstrator, trap = Demonstrator(game, AUTOPLAY, open_scene), telling_trap(game, puzzle)
    has_missed = attempt.status is Status.LOST and attempt.moves[-1] != Command.RESIGN
    return Explained(
        theme=ThemeOfMistakes.of(trap.finding.theme) if trap else None,
        lesson=lesson_on(game.id, trap.finding.theme.id) if trap else None,
        answer=_answer(demonstrator, puzzle, trap),
        miss=_miss(demonstrator, attempt) if has_missed else None,
    )


def _answer(demonstrator: Demonstrator, puzzle: Puzzle, trap: Trap | None) -> Demonstration:
    game, start, (*opening, key_move) = demonstrator.game, puzzle.holding[0], puzzle.solution
    positions = positions_along(game, start, opening)
    move = move_words(game, positions[-1], key_move)
    answer = (
        _("The key move is {move}.", move=move)
        if opening
        else _("The answer is {move}.", move=move)
    )
    reason = sentences(_("Here is the trap."), trap.finding.text) if trap else None
    moves = (*puzzle.solution, *puzzle.sequel[:_SHOWN_OF_SEQUEL])
    shown = demonstrator.line(start, moves, sentences(answer, reason))
    if trap:
        step = shown.steps[trap.place]
        step.moves.append(demonstrator.shown_move(positions[trap.place], trap.move, loses=True))
        step.cards = list(trap.finding.cards)
    return shown


def _miss(demonstrator: Demonstrator, attempt: Try) -> Demonstration:
    game, puzzle = demonstrator.game, attempt.stored.puzzle
    moves = list(map(parse_move, attempt.moves))
    *_, before, lost = positions_along(game, puzzle.holding[0], moves)
    finding = theme_of(game, puzzle, before, moves[-1])
    best_try = explore(game, lost, AUTOPLAY, game.is_won)
    return demonstrator.loss(before, moves[-1], finding.text if finding else None, best_try)
