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
from tests.rules.tables import variant
from tests.solver.hints.played import (
    EVERY_GAME,
    SETTINGS,
    VARIANTS,
    follow,
    followed,
    with_other_unseen_cards,
)
from tests.support.hint_claims import check_hint

# Whole games are dear, so only options that change the player's ways get one of their own.
# The shorter tests have every variant.
OTHER_WAYS = (
    *("klondike draw=3", "klondike passes=3", "canfield start=choose", "canfield reserve=free"),
    *("spider suits=2", "spiderette deal=any", "pyramid goal=pyramid", "poker scoring=english"),
)
WHOLE = [*(game for game in EVERY_GAME if not game.changed_options), *map(variant, OTHER_WAYS)]


# Plans meet autoplay in the same code in every game. These differ in what it may take, and whence.
WITH_AUTOPLAY = {
    game_for("klondike"): [Autoplay.SAFE],
    game_for("klondike", {"draw": "3"}): [Autoplay.ACES],
    game_for("canfield"): [Autoplay.SAFE],
    game_for("forty-thieves"): [Autoplay.SAFE],
    game_for("la-belle-lucie"): [Autoplay.SAFE],
    game_for("yukon"): [Autoplay.SAFE],
    EVERY_GAME[-3]: [Autoplay.SAFE],
}


@cache
def easy_deal(game):
    return next(n for n in range(1, 30) if solve(game, game.start(str(n)), math.inf, 10_000).moves)


@pytest.mark.usefixtures("few_samples")
@pytest.mark.parametrize("game", WHOLE, ids=repr)
def test_hints_are_legal_and_end_without_going_in_circles(game):
    for autoplay in (Autoplay.OFF, *WITH_AUTOPLAY.get(game, ())):
        line, hints = followed(game, autoplay)
        assert len({(*p.piles.items(), p.redeals) for p in line}) == len(line)
        assert hints[-1].reason == (
            "The game is over." if game.is_over(line[-1]) else "No useful move is left."
        )
        if autoplay is Autoplay.OFF:
            for position, given in zip(line, hints[:-1], strict=False):
                check_hint(game, position, given)


@pytest.mark.usefixtures("few_samples")
@pytest.mark.parametrize("game", WHOLE, ids=repr)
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
    while len(line) <= 70 and (moves := game.legal_moves(line[-1])):
        if len(line) in (10, 70) and (move := hint(game, line).move):
            assert move in moves
        line.append(game.play(line[-1], chance.choice(moves)))


@pytest.mark.parametrize(
    ("name", "autoplay"),
    [
        *(("freecell", autoplay) for autoplay in SETTINGS),
        *zip(("dozen", "cruel", "seahaven"), SETTINGS, strict=True),
    ],
)
def test_hints_win_open_games_that_the_solver_wins(name, autoplay):
    game = game_for(name)
    line, _ = follow(game, easy_deal(game), autoplay)
    assert game.is_won(line[-1])


@pytest.mark.parametrize("game", [game_for("freecell"), EVERY_GAME[-1]], ids=repr)
def test_hints_score_what_they_can_in_a_deal_that_cannot_be_won(game):
    line, hints = follow(game, 11982)
    assert hints[0].move
    assert game.score(line[-1]) > 0
    assert hints[-1].reason == "No useful move is left."


@pytest.mark.usefixtures("few_samples")
@pytest.mark.parametrize("game", [game for game in WHOLE if game in VARIANTS], ids=repr)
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
@pytest.mark.parametrize("name", ["freecell", "cruel", "klondike", "spiderette"])
def test_hints_end_though_no_plan_is_ever_handed_back(name):
    game = game_for(name)
    seed = easy_deal(game)
    with_plans, without = (follow(game, seed, Autoplay.SAFE, keeps)[0] for keeps in (True, False))
    assert game.is_won(without[-1]) == game.is_won(with_plans[-1])
