"""Spider's lessons."""

from app.coach.lessons.lesson import Exercise, Lesson, finish_suit, turn_up, win
from app.messages import _
from app.rules.games import game_for

_ONE_SUIT, _TWO_SUITS = game_for("spider"), game_for("spider", {"suits": "2"})

_BASICS = Lesson(
    _ONE_SUIT,
    None,
    _("How to play Spider"),
    _(
        "A card goes on the next higher card, as an 8 on a 9. "
        "Cards of one suit that lie in order are a run, and move together. "
        "A run from King to Ace leaves the table, and you win when no card is left."
    ),
    (
        Exercise(
            _("Join the three runs into one, from King to Ace. Drag a run by its highest card."),
            "t3: KS..9S  t5: 8S..5S  t7: 4S..AS",
            win,
            "8S8-t3 4S8-t3",
            _("A whole suit leaves by itself. A full game has eight of them."),
        ),
        Exercise(
            _(
                "The 9 is face down. "
                "Any card or run may go to an empty column, so uncover the 9 and finish the suit."
            ),
            "t4: 9S / KS..TS  t7: 8S..AS",
            win,
            "KS8-t1 9S8-t1 8S8-t1",
            _(
                "A face-down card turns up when it is uncovered. "
                "Empty columns help you to get there."
            ),
        ),
        Exercise(
            _(
                "The long run lacks its Ace. Move any card to the empty column, then tap the "
                "stock to deal a new card onto every column."
            ),
            "t1: KS..2S  t2: QS JS  t3: 9S 8S  t4: 6S..4S  t6: QS JS  t7: 9S 8S  t8: 6S 5S "
            "t9: 3S 2S  t10: 3S 2S  s: AS TS 7S AS KS TS 7S KS 4S AS",
            finish_suit,
            "4S7-t5 draw",
            _("Deal when no useful move is left. No column may be empty at that moment."),
        ),
    ),
)

_OUT_OF_SUIT = Lesson(
    _TWO_SUITS,
    "out-of-suit",
    _("Build in suit"),
    _(
        "With two suits or more, a card may lie on any suit, but only cards of one suit move "
        "together. So a heart on a spade pins the spade down. "
        "When you have a choice, keep to the suit."
    ),
    (
        Exercise(
            _("Both 7s fit on the 8 of spades, and both uncover a 9. Turn up a face-down card."),
            "t1: KS..JS  t2: 5S 4S  t3: 7S 9S 3H / 9H 7S  t4: KH..JH "
            "t5: TS 5S AS 2S 6S 8S TH 4S TS 3S / 8S  t6: 5H 4H  t7: 8H 6H 6S 3S / 9S 7H "
            "t8: 2H AH  t9: KS..JS  t10: 2S AS",
            turn_up,
            "7S3-t5 8S3-t3",
            _("The two spades made a run, so they could move on together."),
            {
                "7H4-t5": _(
                    "A 9 is free for the 8 of spades, but it cannot move with a heart on it."
                )
            },
        ),
        Exercise(
            _("Two runs fit on the Queen of hearts. Choose one, and turn up a face-down card."),
            "t1: 8H 7H  t2: QH 5H TH 3H / KH JS TS  t3: 2S AS  t4: 8S 7S "
            "t5: QS KH JH 9H 9S 6S 4S 6H 3S / QH  t6: 8H 7H  t7: 2H AH "
            "t8: 9H 5S 3H 6H 4H / KS JH TH  t9: 5H 4H  t10: 2H AH",
            turn_up,
            "JH3-t5 QH3-t8",
            _("Hearts on hearts kept the Queen free to move. Her own place could be of any suit."),
            {"JS4-t5": _("A King is free for the Queen of hearts, but the spades pin her down.")},
        ),
        Exercise(
            _(
                "The 9 of spades has a 10 to go to, but a heart pins it down. "
                "Turn up a face-down card."
            ),
            "t1: KH..9H  t2: 6S..4S  t3: TS 7H QS 8S KS 9S 7S / 9S 8H  t4: 6H..4H  t5: KS..TS "
            "t6: 2H AH  t7: 3S 3H 3S 7S / JS 8S  t8: 2S AS  t9: 6S..4S  t10: 2S AS",
            turn_up,
            "8H4-t1 9S3-t5",
            _(
                "Moving a card back to its own suit makes a longer run, and frees the card under "
                "it."
            ),
            {"8S3-t1": _("The 8 of spades took the place that the 8 of hearts needed.")},
        ),
    ),
)

_DEALT_TOO_SOON = Lesson(
    _ONE_SUIT,
    "dealt-too-soon",
    _("Deal last"),
    _(
        "A deal puts a new card on every column, and most of them do not fit. "
        "A move that you could make now may then be buried for good. "
        "So look at all ten columns, and deal only when nothing useful is left."
    ),
    (
        Exercise(
            _("Is it time to deal? Turn up the face-down card."),
            "s: 4S TS AS 7S KS AS 7S TS 4S KS  t1: 9S 8S  t2: QS  t3: 6S 5S  t4: 3S 2S "
            "t5: 6S / JS  t6: 9S 8S  t7: 5S  t8: QS  t9: 3S 2S  t10: JS",
            turn_up,
            "JS8-t2",
            _("The card that you turned up gives you another move. Look again before each deal."),
            {"draw": _("The deal buried the Jacks, which could have gone on the Queens.")},
        ),
        Exercise(
            _("This time it takes two moves. Turn up the face-down card."),
            "s: 4S 7S TS AS KS 4S 7S AS KS TS  t1: QS JS  t2: 9S  t3: 6S 5S  t4: 3S 8S "
            "t5: QS JS  t6: 6S / 2S  t7: 9S  t8: 5S  t9: 8S  t10: 3S 2S",
            turn_up,
            "8S8-t2 2S8-t4",
            _("Moving the 8 turned up nothing, but it freed the 3. Look one move further."),
            {"draw": _("The deal buried the 8, which could have made way for the 2.")},
        ),
        Exercise(
            _("A whole suit is on the table. Finish it while you can."),
            "s: KS 4S TS AS 4S KS 7S AS TS 7S  t1: JS  t2: 3S 2S  t3: QS / KS..6S  t4: 6S 5S "
            "t5: 9S 8S  t6: QS JS  t7: 9S / 5S..AS  t8: 8S  t9: 6S 5S  t10: 3S 2S",
            finish_suit,
            "5S7-t3",
            _(
                "Thirteen cards left the table, and two more turned up, before a deal could bury "
                "them."
            ),
            {"draw": _("The deal buried both halves of a suit that was ready to leave.")},
        ),
    ),
)

LESSONS = (_BASICS, _OUT_OF_SUIT, _DEALT_TOO_SOON)
