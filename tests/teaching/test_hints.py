"""A hint's words, for positions and lines that are set by hand."""

from pathlib import Path

import pytest

from app.rules.autoplay import Autoplay, run_autoplay
from app.rules.moves import Turn, parse_move
from app.rules.piles import Role
from app.rules.record import read_record
from app.teaching.hints import hint_from
from app.teaching.steps import steps_from, vacant
from tests.rules.tables import table, variant
from tests.support.hint_claims import check_hint


def hinted(history, line, **options):
    game, position = history.game, history.position
    hint = hint_from(game, position, [parse_move(move) for move in line.split()], **options)
    check_hint(game, position, hint, options.get("sees_all", False))
    return hint


@pytest.mark.parametrize(
    ("history", "line", "reason", "why"),
    [
        (table("klondike", t1="#2C QH", t2="KS"), "QH-t2", "Uncovers a face-down card.", ""),
        (
            table("freecell", t1="AC KC", t2="2D"),
            "KC-c1 AC-f",
            "Frees the Ace of clubs.",
            "This way sends up the Ace of clubs in 2 moves.",
        ),
        (table("golf", t1="9C", w="2C", s="#5D"), "draw", "No card can move, so draw.", ""),
        (
            table("klondike", t1="AH", s="#TD", redeals=1),
            "draw AH-f",
            "Draw from the stock.",
            "This way sends up the Ace of hearts in 2 moves.",
        ),
        (
            table("klondike", t1="KC", s="#QH #3D", redeals=1),
            "draw draw QH-t1",
            "Draw to reach the Queen of hearts.",
            "",
        ),
        (
            table("klondike draw=3", t1="5C", w="2D 3D AH", s="#4C #6C #7C"),
            "draw",
            "Draw, and leave the Ace of hearts for now.",
            "The Ace of hearts can wait, as it comes round again.",
        ),
        (
            table("klondike", home=(0, 0, 4), t1="5H", t2="#9D 4S", t3="9C"),
            "4S-t1",
            "Uncovers a face-down card.",
            "Why not the 5 of hearts to a foundation? "
            "The 5 of hearts goes up too early: the 4 of spades needs it to lie on.",
        ),
        (
            table("spider", t1="KS1 QS1 JS1 TS1 9S1 8S1 7S1 6S1 5S1 4S1 3S1 2S1", t2="5S2 AS1"),
            "AS1-t1",
            "Completes a suit.",
            "",
        ),
        (
            table("klondike", t1="KC", t2="9D"),
            "KC-t3",
            "Moves the King of clubs to another column.",
            "",
        ),
        (table("poker", t1="2C 7D 9H", s="#3C KS"), "KS-t1", "Does least harm here.", ""),
    ],
)
def test_words(history, line, reason, why):
    hint = hinted(history, line)
    assert (hint.reason, hint.why) == (reason, why)


def test_a_win_says_how_long_it_is_and_what_is_known_of_the_other_move():
    history = table("golf", t1="4C", t2="6C", t3="5D", t4="7D", w="5H")
    hint = hinted(history, "4C-w 5D-w 6C-w 7D-w", can_win=lambda position: False)
    assert hint.why.startswith(
        "This way wins in 4 moves. Playing the 6 of clubs to the waste loses the game."
    )
    history = table("golf", t1="4C", t2="6C", t3="5D", w="5H")
    hint = hinted(history, "4C-w 5D-w 6C-w", can_win=lambda position: True)
    assert hint.why.endswith("Playing the 6 of clubs to the waste can win too.")
    assert hinted(history, "4C-w 5D-w 6C-w").why == "This way wins in 3 moves."


def test_only_a_hint_that_sees_all_names_a_hidden_card():
    history = table("klondike", t1="KC", s="#QH #3D")
    assert hinted(history, "draw draw QH-t1").cards == ()
    assert hinted(history, "draw draw QH-t1", sees_all=True).cards == ("QH",)


@pytest.mark.parametrize("seed", ["16", "26", "29"])
def test_a_draw_does_not_deny_a_move_that_turns_up_a_card(seed):
    game = variant("klondike")
    position, _ = run_autoplay(game, game.start(seed), Autoplay.SAFE)
    hint = hint_from(game, position, [Turn.DRAW])
    check_hint(game, position, hint)
    assert hint.reason == "Draw first, to see more of the stock."
    assert hint.why.endswith("a draw leaves that move open.")
    assert any(step.turned_up for step in steps_from(game, position))


def test_filling_spaces_for_a_deal_is_called_that():
    history = read_record((Path(__file__).parent / "hint-spider-spaces.txt").read_text()).history
    game, position, line, starts = history.game, history.position, [], []
    while spaces := vacant(game, position, Role.TABLEAU):
        steps = (s for s in steps_from(game, position) if s.target == spaces[0] and s.bared)
        # One card, so that the next move takes a card which this one frees.
        step = min(steps, key=lambda step: step.play.shifts[0].cards)
        starts.append(position)
        line.append(step.move)
        position = step.after
    assert len(line) > 3
    for made, start in enumerate(starts):
        for plan in ([*line[made:], Turn.DRAW], line[made:], line[made : made + 1]):
            reason = hint_from(game, start, plan).reason
            assert reason == "Fills a space, as the deal needs a card in every column."
