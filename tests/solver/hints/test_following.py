"""What holds when a player does just what the hints say."""

import math
import random
from collections import deque
from functools import cache

import pytest

from app.rules.autoplay import Autoplay
from app.rules.games import game_for
from app.solver.hints import hint
from app.solver.search import solve
from tests.solver.hints.played import (
    EVERY_GAME,
    SETTINGS,
    VARIANTS,
    follow,
    followed,
    with_other_unseen_cards,
)
from tests.support.hint_claims import check_hint


def one_option_at_a_time(games):
    """Whole games are dear. Options are combined in the shorter tests."""
    return [game for game in games if len(game.changed_options) <= 1]


def settings_that_matter(game):
    if not game.foundations or game.changed_options:
        return SETTINGS[:1]
    # The games take turns at the settings that play cards.
    return [Autoplay.OFF, SETTINGS[1 + EVERY_GAME.index(game) % (1 + game.aces_go_up)]]


@cache
def easy_deals(game):
    solved = (n for n in range(1, 30) if solve(game, game.start(str(n)), math.inf, 10_000).moves)
    return [next(solved) for _ in SETTINGS]


@pytest.mark.usefixtures("few_samples")
@pytest.mark.parametrize("game", one_option_at_a_time(EVERY_GAME), ids=repr)
def test_hints_are_legal_and_end_without_going_in_circles(game):
    for autoplay in settings_that_matter(game):
        line, hints = followed(game, autoplay)
        assert len({(*p.piles.items(), p.redeals) for p in line}) == len(line)
        assert hints[-1].reason == (
            "The game is over." if game.is_over(line[-1]) else "No useful move is left."
        )
        if autoplay is Autoplay.OFF:
            for position, given in zip(line, hints[:-1], strict=False):
                check_hint(game, position, given)


@pytest.mark.usefixtures("few_samples")
@pytest.mark.parametrize("game", one_option_at_a_time(EVERY_GAME), ids=repr)
def test_unseen_cards_change_no_hint(game):
    line, hints = followed(game, Autoplay.OFF)
    chance = random.Random(repr(game))
    blind = [step for step, position in enumerate(line) if position.has_unseen]
    for step in chance.sample(blind, min(3, len(blind))):
        real = line[: step + 1]
        other = with_other_unseen_cards(game, real, chance)
        plan = hints[step - 1].plan if step else ()
        assert hint(game, other, plan) == hints[step]
        assert hint(game, other) == hint(game, real)


@pytest.mark.usefixtures("few_samples")
@pytest.mark.parametrize("game", EVERY_GAME, ids=repr)
def test_hints_are_legal_after_aimless_play(game):
    chance = random.Random(repr(game))
    line = [game.start("7")]
    while len(line) < 75 and (moves := game.legal_moves(line[-1])):
        if len(line) % 30 == 10 and (move := hint(game, line).move):
            assert move in moves
        line.append(game.play(line[-1], chance.choice(moves)))


@pytest.mark.parametrize("autoplay", SETTINGS)
@pytest.mark.parametrize("name", ["freecell", "cruel", "dozen", "seahaven"])
def test_hints_win_open_games_that_the_solver_wins(name, autoplay):
    game = game_for(name)
    line, _ = follow(game, easy_deals(game)[SETTINGS.index(autoplay)], autoplay)
    assert game.is_won(line[-1])


@pytest.mark.parametrize("game", [game_for("freecell"), EVERY_GAME[-1]], ids=repr)
def test_hints_score_what_they_can_in_a_deal_that_cannot_be_won(game):
    line, hints = follow(game, 11982)
    assert hints[0].move
    assert game.score(line[-1]) > 0
    assert hints[-1].reason == "No useful move is left."


@pytest.mark.usefixtures("few_samples")
@pytest.mark.parametrize("game", one_option_at_a_time(VARIANTS), ids=repr)
def test_hints_give_up_only_where_no_short_line_scores_or_shows_a_card(game):
    end = followed(game, Autoplay.OFF)[0][-1]
    reached = deque([end])
    for _ in range(40):
        if reached:
            position = reached.popleft()
            assert position.unseen_count() == end.unseen_count()
            assert game.progress(position) <= game.progress(end)
            reached += (game.carry_out(position, play) for play in game.plays(position))


@pytest.mark.usefixtures("few_samples")
@pytest.mark.parametrize(
    "name", ["freecell", "dozen", "cruel", "klondike", "canfield", "spiderette"]
)
def test_hints_end_though_no_plan_is_ever_handed_back(name):
    game = game_for(name)
    seed = easy_deals(game)[0]
    with_plans, without = (follow(game, seed, Autoplay.SAFE, keeps)[0] for keeps in (True, False))
    assert game.is_won(without[-1]) == game.is_won(with_plans[-1])
