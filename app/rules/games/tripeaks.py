"""TriPeaks: clear three peaks onto the waste, in streaks."""

from app.messages import _, pgettext
from app.rules.game import Family, Game
from app.rules.games.golf import FREE_TO_TURN
from app.rules.layout import Layout, Mark, Slot, overlapping, waste
from app.rules.moves import Play, Turn
from app.rules.options import ACE_WRAPS, NO, YES, Option
from app.rules.piles import WASTE, Role
from app.rules.position import Position, numbered
from app.rules.sources import Uncovered
from app.rules.stocks import ToWaste
from app.rules.table import Goal, Piles, Rows, Table
from app.rules.targets import Neighbours
from app.rules.text import Scoring, Text

PLACES = numbered("t", 28)
SUMMITS = PLACES[:3]
# For t1 to t18, the number of the left one of the two piles that cover it.
_LEFT_COVERS = (4, 6, 8, 10, 11, 13, 14, 16, 17, *range(19, 28))
PEAKS = Uncovered({PLACES[i]: (f"t{left}", f"t{left + 1}") for i, left in enumerate(_LEFT_COVERS)})
_ROWS = ([1.5, 4.5, 7.5], [1, 2, 4, 5, 7, 8], [x + 0.5 for x in range(9)], range(10))


class TriPeaks(Game):
    id = "tripeaks"
    name = pgettext("game", "TriPeaks")
    other_names = ("Three Peaks", "Tri Towers", "Triple Peaks")
    family = Family.CLEARING
    featured = 5
    known_options = (Option("wrap", ACE_WRAPS, {"yes": YES, "no": NO}, always_named=True),)

    def declare(self) -> Table:
        return Table(
            piles=(
                Piles(Role.TABLEAU, 28, gives=PEAKS),
                Piles(Role.STOCK),
                Piles(Role.WASTE, takes=Neighbours(wraps=self.options["wrap"] == "yes")),
            ),
            deal=(Rows(Role.TABLEAU, face_down=(1,) * 18), Rows(Role.WASTE)),
            stock=ToWaste(),
            goal=Goal.TABLEAU_CLEARED,
        )

    def layouts(self) -> tuple[Layout, ...]:
        wide = (*overlapping(PLACES, _ROWS, 0.5), Slot("s", 3.5, 2.7), waste(4.6, 2.7, 3))
        # On a narrow screen the cards of a row overlap, rather than shrink.
        narrow = overlapping(PLACES, [[0.68 * x for x in row] for row in _ROWS], 0.62)
        # A left-handed table must not turn them round, or they would hide each other's index.
        narrow = tuple(slot._replace(rigid=True) for slot in narrow)
        return wide, (*narrow, Slot("s", 2, 3.4), waste(3.1, 3.4, 3))

    def count_points(self, before: Position, play: Play, after: Position) -> Position:
        if play.move is Turn.DRAW:
            return after._replace(streak=0)
        streak = after.streak + 1
        points = after.points + streak
        if play.shifts[0].source in SUMMITS:
            points += 15 if after.size(*SUMMITS) else 30
        return after._replace(points=points, streak=streak)

    def score(self, position: Position) -> int:
        return position.points

    def marks(self, position: Position) -> dict[str, Mark]:
        if position.streak < 2:
            return {}
        # Translators: Under a card, so very short. How many cards were played in a row.
        return {WASTE: Mark(_("Streak {number}", number=position.streak), "caption")}

    def scoring(self) -> Scoring:
        streaks = _(
            "The first card of a streak scores 1, the second 2, the third 3, and so on. Turning "
            "the stock ends the streak."
        )
        summits = _("The first two summits that you clear add 15 each, and the last adds 30.")
        in_short = _("Each card in a streak scores more than the last, until you turn the stock.")
        return Scoring((streaks, summits), highest=466, in_short=in_short)

    text = Text(
        tagline=_("Three summits, and long streaks pay."),
        options={
            "wrap": _(
                "With “Yes”, each goes on the other. With “No”, only a Queen goes on a King, and "
                "only a Two on an Ace."
            ),
        },
        readings=(FREE_TO_TURN,),
        tips=(
            _("Of two cards of one rank, take the one that turns up more cards."),
            _(
                "One streak of ten scores 55, and two of five only 30. It can pay to leave a card "
                "for a longer streak."
            ),
            _("Bring the three peaks down together, so that more cards are face up at once."),
        ),
    )
