"""Spider: build down in any suit, and take away whole suits from King to Ace."""

from app.messages import _, pgettext
from app.rules.building import ANY_SUIT, IN_SUIT
from app.rules.game import Family, Game
from app.rules.moves import Play
from app.rules.options import Option, Preset
from app.rules.packs import TWO_PACKS, Pack
from app.rules.piles import Role
from app.rules.position import Position
from app.rules.sources import Runs
from app.rules.stocks import ToColumns
from app.rules.table import Goal, Piles, Rows, Table
from app.rules.targets import Column
from app.rules.text import Scoring, Text

DEALING = Option(
    "deal",
    pgettext("option: when the stock may be dealt", "Deal"),
    {
        "filled": pgettext("when to deal", "No empty columns"),
        "any": pgettext("when to deal", "Any time"),
    },
    advanced=True,
)
_PACKS = {"1": Pack(8, "S"), "2": Pack(4, "HS"), "4": TWO_PACKS}
WHEN_TO_DEAL = _("Whether you must fill every empty column before you deal from the stock.")


class SpiderFamily(Game):
    family = Family.SPIDER
    ranks_by_progress = True

    def spider_table(self, pack: Pack, columns: int, deal: Rows, has_stock: bool = True) -> Table:
        piles = (
            Piles(Role.FOUNDATION, len(pack) // 13),
            Piles(Role.TABLEAU, columns, Runs(IN_SUIT), Column(ANY_SUIT)),
        )
        if not has_stock:
            return Table(piles, (deal,), pack=pack, goal=Goal.RUNS_REMOVED)
        stock = ToColumns(piles[1].names, needs_filled=self.options["deal"] == "filled")
        return Table((Piles(Role.STOCK), *piles), (deal,), stock, pack, Goal.RUNS_REMOVED)

    def count_points(self, before: Position, play: Play, after: Position) -> Position:
        return after._replace(points=after.points - 1)

    def score(self, position: Position) -> int:
        return max(500 + position.points + 100 * (self.home_count(position) // 13), 0)

    def scoring(self) -> Scoring:
        rule = _(
            "You start with 500 points. Each move costs 1, and each finished run earns 100, so a "
            "win scores {total} less your moves. Undo gives the point back. A total below zero is "
            "shown as 0.",
            total=500 + 100 * (self.table.size // 13),
        )
        ranking = _(
            "Only wins stand on the high-score board. In a race, a challenge or a daily deal, "
            "games that were not won are ordered by how many cards have left, or lie on the next "
            "higher card of their suit."
        )
        return Scoring((rule, ranking))


class Spider(SpiderFamily):
    id = "spider"
    name = pgettext("game", "Spider")
    featured = 2
    known_options = (
        Option(
            "suits",
            pgettext("option", "Suits"),
            {
                "1": pgettext("suits", "One"),
                "2": pgettext("suits", "Two"),
                "4": pgettext("suits", "Four"),
            },
        ),
        DEALING,
    )
    presets = (
        Preset(pgettext("preset", "One suit"), {}),
        Preset(pgettext("preset", "Two suits"), {"suits": "2"}),
        Preset(pgettext("preset", "Four suits"), {"suits": "4"}),
    )

    def declare(self) -> Table:
        deal = Rows(Role.TABLEAU, (6,) * 4 + (5,) * 6, face_down=(5,) * 4 + (4,) * 6)
        return self.spider_table(_PACKS[self.options["suits"]], 10, deal)

    text = Text(
        tagline=_("Ten columns, two packs, and eight runs to make."),
        options={
            "suits": _(
                "The 104 cards are all spades, or half spades and half hearts, or two ordinary "
                "packs. One suit is for learning, and four are a real test."
            ),
            "deal": WHEN_TO_DEAL,
        },
        tips=(
            _("Build in suit when you can. A card on another suit pins all that lies under it."),
            _("Work for an empty column. It lets you take mixed runs apart and sort them."),
            _("Given a choice, move the higher card first: the lower one may then follow it."),
            _("Tidy up before you deal. Each deal buries every run that you have made."),
        ),
    )
