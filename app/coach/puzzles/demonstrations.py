"""Lines that play themselves on the table, for puzzles and lessons."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pydantic import BaseModel, Field, SkipValidation

from app.coach.puzzles.dead_ends import Exploration, what_stops
from app.coach.puzzles.puzzle import after, positions_along
from app.message_field import MessageText
from app.messages import _, sentences
from app.rules.autoplay import Autoplay
from app.rules.game import Game
from app.rules.layout import Mark
from app.rules.moves import Move, Transfer
from app.rules.piles import STOCK
from app.rules.position import Position
from app.rules.view import view_of
from app.teaching.words import cards_in, move_words


class Scene(BaseModel):
    """A position, with the fields that a game has for it."""

    piles: dict[str, list[str]]
    # Validation would make plain text of their messages.
    marks: SkipValidation[dict[str, Mark]]
    slots: dict[str, str]
    dimmed: dict[str, int]
    face_down: list[str] = Field(default=[], description="Those of `piles` that are face down.")
    stock: list[str] = Field(default=[], description="Its cards, the next to be drawn first.")


class ShownMove(BaseModel):
    move: str
    target: str | None = Field(description="The pile that its card goes to.")
    words: MessageText
    loses: bool


class ShownStep(BaseModel):
    moves: list[ShownMove] = Field(description="The one that is made, then any to compare it with.")
    cards: list[str] = Field(description="Those that the text names, to mark before the move.")
    then: Scene


class Demonstration(BaseModel):
    text: MessageText
    start: Scene
    steps: list[ShownStep]
    cards: list[str] = Field(default=[], description="Those that the text names, at the end.")


def plain_scene(game: Game, position: Position) -> Scene:
    return Scene.model_validate(view_of(game, position, playing=False))


def open_scene(game: Game, position: Position) -> Scene:
    """With every card in sight."""
    scene = plain_scene(game, position)
    for name, pile in position.piles.items():
        if name == STOCK:
            scene.stock = list(pile.cards[::-1])
        elif pile.down:
            scene.piles[name] = list(pile.cards)
            scene.face_down += [card for at, card in enumerate(pile.cards) if pile.is_down(at)]
            scene.dimmed.setdefault(name, pile.down.bit_length())
            if game.table.overlaps:
                scene.marks = {name: Mark(state="covered")} | scene.marks
    return scene


class Demonstrator(NamedTuple):
    game: Game
    autoplay: Autoplay
    scene_of: Callable[[Game, Position], Scene]

    def line(self, start: Position, moves: Sequence[Move], text: str) -> Demonstration:
        positions = positions_along(self.game, start, moves, self.autoplay)
        first, *scenes = (self.scene_of(self.game, position) for position in positions)
        steps = [
            ShownStep(moves=[self.shown_move(position, move)], cards=[], then=scene)
            for position, move, scene in zip(positions, moves, scenes, strict=False)
        ]
        return Demonstration(text=text, start=first, steps=steps)

    def loss(
        self, start: Position, move: Move, reason: str | None, best_try: Exploration
    ) -> Demonstration:
        """A move that loses, and then the most that can still be done."""
        lost = after(self.game, start, self.game.check(start, move), self.autoplay)
        ending = what_stops(self.game, lost, best_try)
        shown = self.line(start, (move, *best_try.line), sentences(reason, ending.text))
        shown.steps[0].moves[0].loses = True
        shown.steps[0].cards = list(cards_in(reason))
        shown.cards = list(ending.cards)
        return shown

    def shown_move(self, position: Position, move: Move, loses: bool = False) -> ShownMove:
        play = self.game.check(position, move)
        return ShownMove(
            move=str(play.move),
            target=play.shifts[0].target if isinstance(move, Transfer) else None,
            # Translators: The name of a move, spoken as a sentence.
            words=_("{Move}.", move=move_words(self.game, position, move)),
            loses=loses,
        )
