"""A game as it is played: from a log of requests to a position, with undo and redo."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from app.messages import _
from app.rules.autoplay import Autoplay, run_autoplay
from app.rules.errors import GameTooLong, IllegalMove
from app.rules.finish import can_finish, finishing_line
from app.rules.game import Game
from app.rules.moves import Action, Command, Move, parse_action, parse_move
from app.rules.position import Position
from app.rules.refusals import GAME_OVER

MAX_VERSION = 10_000
MAX_MOVES = 20_000


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Entry(NamedTuple):
    """One accepted request and the automatic moves after it. The deal's has no action."""

    action: Action | None
    automatic: tuple[Move, ...] = ()

    def words(self) -> list[str]:
        own = [] if self.action is None else [str(self.action)]
        return own + [f"{move}*" for move in self.automatic]

    def __str__(self) -> str:
        return " ".join(self.words())

    @classmethod
    def parse(cls, text: str) -> "Entry":
        """
        >>> str(Entry.parse("7h-t3 ah-f*"))
        '7H-t3 AH-f*'
        """
        words = text.split()
        action = parse_action(words.pop(0)) if words and not words[0].endswith("*") else None
        return cls(action, tuple(parse_move(word[:-1]) for word in words))


class Step(NamedTuple):
    """What one undo takes back: a position, and how many moves led to it from the last."""

    position: Position
    moves: int


@dataclass(slots=True)
class History:
    """The present state of a game.

    `line` holds the steps from the deal (0) to the last that redo can reach (`height`). An action
    reads only the steps at `depth` and next to it, so storage need load no others.
    """

    game: Game
    line: dict[int, Step] = field(repr=False)
    depth: int = 0
    height: int = 0
    version: int = 0
    moves: int = 0
    undos: int = 0
    resigned: bool = False

    @classmethod
    def deal(cls, game: Game, seed: str) -> "History":
        return cls(game, {0: Step(game.start(seed), 0)})

    @classmethod
    def replay(cls, game: Game, seed: str, log: Iterable[Entry]) -> "History":
        history = cls.deal(game, seed)
        for entry in log:
            history.repeat(entry)
        return history

    @property
    def position(self) -> Position:
        return self.line[self.depth].position

    @property
    def score(self) -> int:
        return self.game.score(self.position)

    @property
    def status(self) -> Status:
        if self.game.is_won(self.position):
            return Status.WON
        return Status.LOST if self.resigned or self.game.is_lost(self.position) else Status.PLAYING

    @property
    def can_undo(self) -> bool:
        return self.depth > 0 and self.game.allows_undo and self.status is Status.PLAYING

    @property
    def can_redo(self) -> bool:
        return self.depth < self.height and self.status is Status.PLAYING

    def request(self, action: Action | None, autoplay: Autoplay = Autoplay.OFF) -> Entry:
        """Do what the player asks (None: nothing, at the deal), and give the entry to log."""
        if action is Command.FINISH:
            return self._finish()
        if action is not None:
            action = self._act(action)
        if isinstance(action, Command):
            return Entry(action)
        position, automatic = run_autoplay(self.game, self.position, autoplay)
        self._extend_step(position, len(automatic))
        return Entry(action, tuple(automatic))

    def amend(self, move: Move, autoplay: Autoplay) -> Entry:
        """Make a move in place of the latest request, which was a move too. It counts no undo."""
        self.game.check(self.line[self.depth - 1].position, move)
        self.moves -= self.line[self.depth].moves
        self.depth, self.version = self.depth - 1, self.version - 1
        return self.request(move, autoplay)

    def repeat(self, entry: Entry) -> None:
        """Play a logged entry again. Its automatic moves are in it: autoplay does not run."""
        if entry.action is not None:
            self.request(entry.action)
        for move in entry.automatic:
            self.follow_with(move)

    def follow_with(self, move: Move) -> Move:
        """Add an automatic move to the present step, and give it as the log spells it."""
        self._refuse_if_over()
        play = self.game.check(self.position, move)
        self._extend_step(self.game.carry_out(self.position, play), 1)
        return play.move

    def _act(self, action: Action) -> Action:
        """Gives the action as the log spells it: with the copy of a twin."""
        self._refuse_if_over()
        if action is not Command.RESIGN and (
            self.version >= MAX_VERSION or self.moves >= MAX_MOVES
        ):
            raise GameTooLong(
                _(
                    "A game holds at most {turns} turns and {moves} moves. "
                    "This one can only be given up.",
                    turns=MAX_VERSION,
                    moves=MAX_MOVES,
                )
            )
        if not isinstance(action, Command):
            play = self.game.check(self.position, action)
            action = play.move
            self.line[self.depth + 1] = Step(self.game.carry_out(self.position, play), 1)
            self.depth = self.height = self.depth + 1
            self.moves += 1
        elif action is Command.UNDO:
            self._undo()
        elif action is Command.REDO:
            self._redo()
        else:
            self.resigned = True
        self.version += 1
        return action

    def _undo(self) -> None:
        if not self.game.allows_undo:
            raise IllegalMove(_("A placed card stays: {game} has no undo.", game=self.game.name))
        if self.depth == 0:
            raise IllegalMove(_("There is nothing to undo."))
        self.depth -= 1
        self.undos += 1

    def _redo(self) -> None:
        if self.depth == self.height:
            raise IllegalMove(_("There is nothing to redo."))
        self.depth += 1
        self.moves += self.line[self.depth].moves

    def _finish(self) -> Entry:
        """Logged as plain moves, so that a replay never depends on how a finish is found."""
        self._refuse_if_over()
        if not can_finish(self.game, self.position):
            raise IllegalMove(_("This game cannot be finished automatically yet."))
        first, *rest = finishing_line(self.game, self.position)
        entry = Entry(first, tuple(rest))
        self.repeat(entry)
        return entry

    def _extend_step(self, position: Position, moves: int) -> None:
        self.line[self.depth] = Step(position, self.line[self.depth].moves + moves)
        self.moves += moves

    def _refuse_if_over(self) -> None:
        if self.status is not Status.PLAYING:
            raise IllegalMove(GAME_OVER)
