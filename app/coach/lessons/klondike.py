"""Klondike's lessons."""

from app.coach.lessons.lesson import Exercise, Lesson, send_up, turn_up, turn_up_all, win
from app.messages import _
from app.rules.games import game_for

_GAME = game_for("klondike")

_BASICS = Lesson(
    _GAME,
    None,
    _("How to play Klondike"),
    _(
        "You win by moving every card to the four gold frames, called foundations. "
        "Each takes one suit, in order from Ace to King. "
        "To get at the cards, you move them about in the columns, and draw more from the stock."
    ),
    (
        Exercise(
            _(
                "Send the Ace of hearts to a foundation, then the 2 and the 3. "
                "Tap a card, or drag it."
            ),
            "t1: 9C  t2: 2H  t3: KD  t4: AH  t5: 7S  t6: 3H  t7: JD  s: ...",
            send_up("3H"),
            "AH-f 2H-f 3H-f",
            _("A foundation starts with its Ace, and goes up one card at a time."),
        ),
        Exercise(
            _(
                "In the columns a card goes on the next higher card of the other colour, as a red "
                "7 on a black 8. Uncover both face-down cards."
            ),
            "t1: 8S  t2: 4D / 7H  t4: QD  t6: 2C / JC TH  s: ...",
            turn_up_all,
            "7H-t1 JC-t4",
            _(
                "A face-down card turns up when it is uncovered. "
                "Cards in order, like the Jack and the 10, are a run and move together."
            ),
        ),
        Exercise(
            _(
                "Only a King may go to an empty column. Move the King of spades to one, tap the "
                "face-down stock to draw the last card, and win the game."
            ),
            "t3: QS / KS  t5: KH  s: QH",
            win,
            "KS-t1 QS-f KS-f draw QH-f KH-f",
            _(
                "You won! Drawn cards lie on the waste. "
                "When the stock runs out, tap it to start over."
            ),
        ),
    ),
)

_SENT_UP_EARLY = Lesson(
    _GAME,
    "sent-up-early",
    _("Do not rush cards up"),
    _(
        "A card on a foundation can no longer hold another card. "
        "Before you send one up, ask whether a card of the other colour, one lower, still needs "
        "it. Aces and 2s are always safe to send."
    ),
    (
        Exercise(
            _("The Queen of spades could go up now. Should it? Turn up a face-down card."),
            "t2: KH KD QC TH / JH  t4: QS  t5: KC QH  t7: KS",
            turn_up,
            "JH-t4",
            _("The Queen stayed, so the red Jack had a place. She can go up later."),
            {
                "QS-f": _(
                    "The Jack of hearts needs a black Queen, and that was the only one in sight."
                )
            },
        ),
        Exercise(
            _(
                "The 10 of spades needs a red Jack, and the Jack needs a place too. "
                "Turn up a face-down card."
            ),
            "w: JD  t1: QC  t3: KH KD QS JH TD 9S / TS  t5: KS QH JS  t6: KC QD",
            turn_up,
            "JD-t1 TS-t1",
            _(
                "The Queen held the Jack, and the Jack held the 10. "
                "One card can be needed by a chain."
            ),
            {"QC-f": _("The Jack of diamonds needed that Queen, and the 10 needed the Jack.")},
        ),
        Exercise(
            _(
                "Two Queens can go up, one after the other. Is either needed? "
                "Turn up a face-down card."
            ),
            "t2: QH QC  t4: KC KS QD TS / JS  t6: KH QS  t7: KD",
            turn_up,
            "QC-f JS-t2",
            _("No red Jack was left to need the black Queen. The black Jack did need the red one."),
            {
                "QC-f QH-f": _(
                    "The black Queen could go, but the Jack of spades needed the red one."
                )
            },
        ),
    ),
)

_ONLY_PLACE = Lesson(
    _GAME,
    "only-place",
    _("Choose who gets the place"),
    _(
        "Often two cards fit one place, and only one can have it. "
        "Give it to the card that covers face-down cards. "
        "A card in the waste can wait, since it comes round again."
    ),
    (
        Exercise(
            _("Two red Jacks fit on the black Queen. Which should go there?"),
            "w: JD  t2: QC TD TH / JH  t4: KH QS  t5: KS QH  t6: KC QD  t7: KD",
            turn_up,
            "JH-t4",
            _("The Jack of hearts covered three cards. The Jack in the waste covered none."),
            {"JD-t4": _("The Jack from the waste took the only place for the Jack of hearts.")},
        ),
        Exercise(
            _("There is one red King for two black Queens. Turn up a face-down card."),
            "t1: KH  t3: KD JC JS / QS JH  t4: KS QH  t6: QC  t7: KC QD",
            turn_up,
            "QS-t1",
            _(
                "Turning up a card is worth more than emptying a column that no King is waiting "
                "for."
            ),
            {"QC-t1": _("The Queen of clubs took the only place for the Queen of spades.")},
        ),
        Exercise(
            _(
                "An empty column is the only place for a King, and two Kings want this one. "
                "Turn up a face-down card."
            ),
            "w: KH  t2: 9H 9D 9S / KS  t3: KC QH  t4: KD QS  t5: JS JC / TH  t6: JH JD / TS "
            "t7: QC QD / TD",
            turn_up,
            "KS-t1",
            _(
                "The space went to the King that was in the way. "
                "The other can wait for the next one."
            ),
            {"KH-t1": _("The King from the waste took the only place for the King of spades.")},
        ),
    ),
)

LESSONS = (_BASICS, _SENT_UP_EARLY, _ONLY_PLACE)
