"""Single hints: what becomes of a plan."""

import pytest

from app.rules.autoplay import Autoplay, run_autoplay
from app.rules.cards import CARDS, DECK, SUITS
from app.rules.games import game_for
from app.rules.moves import parse_move
from app.rules.position import FOUNDATIONS, Pile, Position
from app.solver.hints import hint
from app.solver.hints.plans import checked
from app.solver.player.seen import as_seen, unseen_cards

KLONDIKE = game_for("klondike")
FREECELL = game_for("freecell")


def laid_out(game, home, redeals=0, **piles):
    """Foundations built up to `home`, and piles written bottom first, with `#` for face down."""
    table = dict.fromkeys(game.pile_names, Pile())
    for name, suit in zip(FOUNDATIONS, SUITS, strict=True):
        table[name] = Pile(tuple(c for c in DECK if c.suit == suit and c.rank <= home))
    for name, text in piles.items():
        words = text.split()
        down = sum(1 << index for index, word in enumerate(words) if word[0] == "#")
        table[name] = Pile(tuple(CARDS[word[-2:]] for word in words), down)
    assert sorted(card for pile in table.values() for card in pile.cards) == sorted(DECK)
    return Position(table, redeals=redeals)


def moves(text):
    return tuple(map(parse_move, text.split()))


def said(game, position, plan=""):
    advice = hint(game, [position], moves(plan))
    return str(advice.move), advice.reason


def test_a_won_game_has_no_hint():
    assert said(FREECELL, laid_out(FREECELL, 13)) == ("None", "The game is over.")


@pytest.mark.parametrize("plan", ["KS-f", "draw draw", "7H+6S", "6S-t99", "6S-c1 6S-c2"])
def test_a_plan_that_is_illegal_or_leads_nowhere_is_dropped(plan):
    position = FREECELL.start("1")
    assert said(FREECELL, position, plan) == said(FREECELL, position)


def test_a_plan_skips_what_autoplay_has_done():
    position = laid_out(FREECELL, 12, t1="KC KD KH KS")
    plan = checked(FREECELL, position, moves("QC-f QD-t2 KS-f KH-f KD-f KC-f"))
    assert plan == (moves("KS-f KH-f KD-f KC-f"), True)


def test_a_plan_draws_less_when_autoplay_has_thinned_the_stock():
    piles = {"t1": "KC", "t2": "KD", "t3": "KH", "t4": "KS", "s": "#QH #QD #QS", "w": "QC"}
    position, _ = run_autoplay(KLONDIKE, laid_out(KLONDIKE, 11, 1, **piles), Autoplay.SAFE)
    stale = "draw draw QD-f draw QH-f redeal draw draw QS-f QC-f KC-f KD-f KH-f KS-f"
    plan = checked(KLONDIKE, position, moves(stale))
    assert plan.wins


def test_pokers_undealt_cards_count_as_unseen():
    poker = game_for("poker")
    position = poker.start("1")
    assert len(unseen_cards(position)) == 51
    assert as_seen(position).top("s") == position.top("s")
