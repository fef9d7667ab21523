"""FreeCell's lessons."""

from app.coach.lessons.lesson import Exercise, Lesson, send_up, win
from app.messages import _
from app.rules.games import game_for

_GAME = game_for("freecell")

_BASICS = Lesson(
    _GAME,
    None,
    _("How to play FreeCell"),
    _(
        "You win by moving every card to the four gold frames, called foundations. "
        "Each takes one suit, in order from Ace to King. "
        "Every card is face up, and each of the four free cells can hold one that is in your way."
    ),
    (
        Exercise(
            _(
                "The Jack of hearts is next for its foundation. "
                "Move the King that covers it to a free cell, then send the Jack up."
            ),
            "t1: KH QS  t2: KC  t3: JH KS  t4: QD JS  t5: KD  t6: QH  t7: QC JD  t8: JC",
            send_up("JH"),
            "KS-c1 JH-f",
            _("A cell holds any one card, until that card has somewhere to go."),
        ),
        Exercise(
            _(
                "The cells are full. In the columns a card goes on the next higher card of the "
                "other colour, as a black Jack on a red Queen. Send up the 10 of hearts."
            ),
            "c1: KS  c2: KH  c3: KC  c4: KD  t1: QS JD  t2: TH JS  t3: QC  t4: TD JC  t5: QD "
            "t6: TS  t7: TC JH  t8: QH",
            send_up("TH"),
            "JS-t5 TH-f",
            _("Building in the columns costs no cell, so look for that first."),
        ),
        Exercise(
            _(
                "Any card may go to an empty column, and cards in order move together. "
                "Move the King and Queen to one, and win the game."
            ),
            "t3: JH KS QH  t6: KH",
            win,
            "KS-t1 JH-f QH-f KS-f KH-f",
            _("You won! The more cells and columns are empty, the more cards can move together."),
        ),
    ),
)

_LAST_CELL = Lesson(
    _GAME,
    "last-cell",
    _("Keep a cell free"),
    _(
        "With all four cells full, you can hardly move. "
        "Before you fill the last one, work out how you will empty it again. "
        "Kings are the worst to park, since only an empty column takes them back."
    ),
    (
        Exercise(
            _("One cell is free. Send up both the 8 of hearts and the 7 of clubs."),
            "c1: JH  c2: KD  c3: JS  t1: 8C 9C  t2: QS 8H 9H  t3: QH KH  t4: 8S 8D KC "
            "t5: 9S 7C KS  t6: QD TD JD  t7: TS TH 9D  t8: QC TC JC",
            send_up("8H", "7C"),
            "9H-c4 8H-f 9H-f KS-c4 7C-f",
            _("The 9 followed the 8 to the foundation, so you could use the cell twice."),
            {"KS-c4": _("The King cannot leave the last cell, so the 9 of hearts cannot use it.")},
        ),
        Exercise(
            _("Send up the 7 of hearts and the 7 of clubs. Which card could leave the cell again?"),
            "c1: 9C  c2: JH  c3: KC  t1: 8D 9S KS  t2: 8S JD  t3: 8H 7C KD  t4: 8C QD 9H "
            "t5: QH TD JS  t6: TS 7H 9D  t7: TC QS KH  t8: TH QC JC",
            send_up("7H", "7C"),
            "9D-c4 7H-f 9D-t6 KD-c4 7C-f",
            _(
                "The red 9 came back onto the black 10 that it had uncovered, and the cell was "
                "free."
            ),
            {
                "KD-c4": _(
                    "The King cannot leave the last cell, so the 9 of diamonds cannot use it."
                )
            },
        ),
        Exercise(
            _(
                "Two cards move together only while a cell is free. "
                "Send up the 8 of hearts and the 7 of clubs."
            ),
            "c1: 9S  c2: JC  c3: 9C  t1: 8C 7D KH  t2: 8H TS 9D  t3: QC 8S KS  t4: QD 9H JD "
            "t5: QH 8D  t6: QS TC JS  t7: JH 7C KC  t8: TD TH KD",
            send_up("8H", "7C"),
            "TS-t4 8H-f KC-c4 7C-f",
            _("Move your runs first, and fill the cells afterwards."),
            {"KC-c4": _("With no cell free, the 10 and the 9 cannot move onto the Jack together.")},
        ),
    ),
)

_WASTED_SPACE = Lesson(
    _GAME,
    "wasted-space",
    _("Make the most of a space"),
    _(
        "An empty column is worth more than a cell. It doubles the number of cards that can move "
        "together, and you can build a whole run in it. "
        "Get all that you can from it before you fill it for good."
    ),
    (
        Exercise(
            _(
                "The cells are full, but a column is empty. "
                "Send up the 8 of spades and the 7 of clubs."
            ),
            "c1: KS  c2: JC  c3: 9C  c4: KH  t1: TD 8D KC  t2: JD 7C KD  t3: QC TS JH "
            "t4: TH TC JS  t5: 8H 8S 9S  t6: QD 8C 9H  t7: QS QH 9D",
            send_up("8S", "7C"),
            "9S-t8 8S-f 9S-f KD-t8 7C-f",
            _("The 9 only borrowed the column. The King, who stays, went last."),
            {
                "KD-t8": _(
                    "The King fills the column for good, so the 9 of spades cannot borrow it."
                )
            },
        ),
        Exercise(
            _(
                "An empty column lets two cards move together. "
                "Send up the 8 of diamonds and the 7 of clubs."
            ),
            "c1: KH  c2: 9C  c3: KD  c4: 9D  t1: JH TH JC  t2: 8D TS 9H  t3: QH 8H KC "
            "t5: QD QS JD  t6: 8C 8S JS  t7: QC 7C KS  t8: TD TC 9S",
            send_up("8D", "7C"),
            "TS-t5 8D-f KS-t4 7C-f",
            _("The run needed the column only to be empty. Afterwards it was still there to fill."),
            {
                "KS-t4": _(
                    "With no column empty, the 10 and the 9 cannot move onto the Jack together."
                )
            },
        ),
        Exercise(
            _(
                "Two cards cover the 8 of hearts, and there is one empty column. "
                "Make more room with it, and send up the 8."
            ),
            "c1: KS  c2: QH  c3: KC  c4: JS  t2: QC 8C KH  t3: JC 8D 9H  t4: 9C 8H TD KD "
            "t5: TH 9S  t6: QS QD JD  t7: TC 8S JH  t8: TS 7C 9D",
            send_up("8H"),
            "KS-t1 QH-t1 KD-c1 TD-c2 8H-f",
            _("A run from the cells went into the column, so one space became several free cells."),
            {
                "KD-t1": _(
                    "That uses the whole column for one card. A run from the cells fits there."
                )
            },
        ),
    ),
)

LESSONS = (_BASICS, _LAST_CELL, _WASTED_SPACE)
