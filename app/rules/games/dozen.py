"""Dozen't Matter (Grandfather's Clock): build twelve foundations up to their hours."""

from app.messages import _, pgettext
from app.rules.building import ALTERNATE, ANY_SUIT
from app.rules.cards import CARDS, SUIT_SYMBOLS, Card, rank_index
from app.rules.game import Game
from app.rules.layout import Layout, Mark, Slot, across
from app.rules.options import Option
from app.rules.piles import Role
from app.rules.position import Position, numbered
from app.rules.sources import TOP_CARD
from app.rules.table import (
    Piles,
    Rows,
    Starters,
    Table,
)
from app.rules.targets import Column, Foundation
from app.rules.text import Text

COLUMNS = numbered("t", 8)
HOURS = numbered("f", 12)
STARTERS = tuple(CARDS[text] for text in "TS JH QC KD 2S 3H 4C 5D 6S 7H 8C 9D".split())  # noqa: SIM905
CLOCK = {
    name: Foundation(card.suit, size=(hour - card.rank) % 13 + 1)
    for hour, (name, card) in enumerate(zip(HOURS, STARTERS, strict=True), start=1)
}
# One o'clock to twelve, on a face five cards wide and four high.
_FACE = [(3, 0.15), (4, 0.5), (4.2, 1.5), (4, 2.5), (3, 2.85), (2, 3)]
_FACE += [(4 - x, 3 - y) for x, y in _FACE]


class Dozen(Game):
    id = "dozen"
    name = pgettext("game", "Dozen't Matter")
    other_names = ("Grandfather's Clock",)
    known_options = (
        Option(
            "build",
            pgettext("option: how columns are built", "Build"),
            {
                "any": pgettext("building", "Any suit"),
                "alternate": pgettext("building", "Red on black"),
            },
            always_named=True,
        ),
    )

    def declare(self) -> Table:
        order = ANY_SUIT if self.options["build"] == "any" else ALTERNATE
        return Table(
            piles=(
                Piles(Role.FOUNDATION, 12, takes=tuple(CLOCK.values())),
                Piles(Role.TABLEAU, 8, TOP_CARD, Column(order)),
            ),
            deal=(Starters(Role.FOUNDATION, STARTERS), Rows(Role.TABLEAU, 5)),
        )

    def layouts(self) -> tuple[Layout, ...]:
        def clock(left: float, stretch: float) -> Layout:
            face = zip(HOURS, _FACE, strict=True)
            return tuple(Slot(name, left + x, stretch * y, rigid=True) for name, (x, y) in face)

        upright = clock(1.5, 1) + across(COLUMNS, 0, 4.2, "down", 3)
        wide = clock(0.2, 1.12) + across(COLUMNS, 5.55, 0, "down", 4.4)
        return upright, wide

    def foundation_for(self, position: Position, card: Card) -> str:
        return next(
            name
            for (name, foundation), first in zip(CLOCK.items(), STARTERS, strict=True)
            if card.suit == first.suit and (card.rank - first.rank) % 13 < foundation.size
        )

    def marks(self, position: Position) -> dict[str, Mark]:
        return {
            name: Mark(
                # Translators: Under a pile, so very short. It is built up to this card.
                _("to {code}", code=rank_index(hour) + SUIT_SYMBOLS[first.suit]),
                "closed" if position.size(name) == CLOCK[name].size else "caption",
            )
            for hour, (name, first) in enumerate(zip(HOURS, STARTERS, strict=True), start=1)
        }

    text = Text(
        tagline=_("Twelve foundations, one for each hour."),
        options={
            "build": _(
                "Build the columns in any suit, or only in alternating colours, which is harder."
            ),
        },
        readings=(
            _(
                "The game is printed both with building in any suit and in alternating colours. So "
                "we made that an option."
            ),
        ),
        tips=(
            _(
                "Each card has exactly one place on the foundations, so look for the twelve that "
                "are wanted next and see what covers them."
            ),
            _("Empty a column early, and use it to turn awkward cards around."),
            _(
                "Before you build, check that the card underneath is not needed before the one "
                "that you put on it."
            ),
        ),
    )
