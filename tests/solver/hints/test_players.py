"""The players that others borrow: whole games at each effort."""

import pytest

from app.rules.autoplay import Autoplay
from app.rules.games import game_for
from app.solver.hints.effort import Effort
from app.solver.hints.players import follow_hints
from tests.solver.hints.played import followed


@pytest.mark.usefixtures("few_samples")
@pytest.mark.parametrize("autoplay", [Autoplay.OFF, Autoplay.SAFE])
@pytest.mark.parametrize("name", ["klondike", "freecell", "golf"])
def test_a_whole_game_is_what_the_hints_say_one_by_one(name, autoplay):
    game = game_for(name)
    line, hints = followed(game, autoplay)
    assert follow_hints(game, line[0], autoplay) == [hint.move for hint in hints[:-1]]


def test_sampling_clears_more_cards_than_the_plain_look_ahead():
    game = game_for("golf")

    def cleared(effort):
        total = 0
        for seed in range(1, 9):
            position = game.start(str(seed))
            for move in follow_hints(game, position, Autoplay.OFF, effort):
                position = game.play(position, move)
            total += game.progress(position)
        return total

    assert cleared(Effort.PLAIN) < cleared(Effort.QUICK)
