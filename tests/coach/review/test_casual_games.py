"""All that a review says of a casual game is true. `benchmarks.review_claims` tries hundreds."""

import pytest

from app.rules.games import game_for
from tests.support.casual import casual_log
from tests.support.review_claims import checked_review


def reviews(name, deals):
    game = game_for(name)
    return [checked_review(game, str(deal), casual_log(game, deal), seconds=2) for deal in deals]


# In TriPeaks 13 a better move has no win after it.
@pytest.mark.parametrize(
    ("name", "deals"),
    [("tripeaks", [*range(1, 7), 13]), ("golf", range(1, 5)), ("freecell", range(1, 5))],
)
def test_each_sentence_is_true_and_each_line_wins(name, deals):
    moments = [moment for found in reviews(name, deals) for moment in found.moments]
    assert any(moment.played and moment.continuation for moment in moments)


@pytest.mark.long
@pytest.mark.parametrize(("name", "deals"), [("klondike", 4), ("pyramid", 5), ("spider", 2)])
def test_so_it_is_in_the_games_that_take_longer(name, deals):
    assert any(found.moments for found in reviews(name, range(1, deals + 1)))
