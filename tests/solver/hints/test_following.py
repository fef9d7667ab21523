"""What holds when a player does just what the hints say."""

import math
import random
from functools import cache

import pytest

from app.rules.autoplay import Autoplay, run_autoplay
from app.rules.cards import DECK
from app.rules.games import every_variant, game_for
from app.rules.games.freecell import FreeCell
from app.rules.games.golf import Golf
from app.rules.games.klondike import Klondike
from app.rules.position import Pile
from app.solver.hints import hint
from app.solver.hints.sampling.choice import STYLES
from app.solver.search import solve


def unknown_game(kind):
    """A game that neither the hints nor the solver have code for."""
    future = type("Future", (kind,), {"id": "future"})
    return future(game_for(kind.id).options)


EVERY_GAME = [*every_variant(), *map(unknown_game, (Klondike, Golf, FreeCell))]


def follow(game, seed, autoplay=Autoplay.OFF, keep_plan=True):
    """The positions met, and the hint given in each. `game.play` refuses an illegal one."""
    line = [run_autoplay(game, game.start(str(seed)), autoplay)[0]]
    hints = []
    while True:
        advice = hint(game, line[-200:], hints[-1].plan if hints and keep_plan else ())
        hints.append(advice)
        if advice.move is None:
            return line, hints
        line.append(run_autoplay(game, game.play(line[-1], advice.move), autoplay)[0])
        assert len(line) < 1000, "the hints do not end"


@cache
def followed(game, autoplay):
    return follow(game, 1 + EVERY_GAME.index(game) + 100 * list(Autoplay).index(autoplay), autoplay)


def settings_that_matter(game):
    # Vegas scoring changes no move, so its twin covers the other settings.
    if not game.foundations or game.options.get("scoring") == "vegas":
        return [Autoplay.OFF]
    return list(Autoplay) if game.aces_go_up else [Autoplay.SAFE, Autoplay.OFF]


@cache
def easy_deals(game):
    solved = (n for n in range(1, 30) if solve(game, game.start(str(n)), math.inf, 10_000).moves)
    return [next(solved) for _ in range(2)]


def with_other_unseen_cards(line, chance):
    """The same line of play in a deal that differs only in what has not been seen by its end."""
    last = line[-1]
    hidden = {
        card
        for name, mask in last.unseen().items()
        for index, card in enumerate(last.piles[name].cards)
        if mask >> index & 1
    }
    dealt = {card for pile in last.piles.values() for card in pile.cards}
    unseen = [card for card in DECK if card in hidden or card not in dealt]
    swap = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
    return [
        position.with_piles(
            {
                name: Pile(tuple(swap.get(card, card) for card in cards), down)
                for name, (cards, down) in position.piles.items()
            }
        )
        for position in line
    ]


@pytest.mark.usefixtures("few_samples")
@pytest.mark.parametrize("game", EVERY_GAME, ids=repr)
def test_hints_are_legal_and_end_without_going_in_circles(game):
    for autoplay in settings_that_matter(game):
        line, hints = followed(game, autoplay)
        assert len({(*p.piles.items(), p.redeals) for p in line}) == len(line)
        assert hints[-1].reason == (
            "The game is over." if game.is_over(line[-1]) else "No useful move is left."
        )
        for advice in hints:
            assert advice.reason.endswith(".")
            assert len(advice.reason) < 60


@pytest.mark.usefixtures("few_samples")
@pytest.mark.parametrize("game", EVERY_GAME, ids=repr)
def test_unseen_cards_change_no_hint_and_are_never_named(game):
    line, hints = followed(game, Autoplay.OFF)
    chance = random.Random(repr(game))
    blind = [step for step, position in enumerate(line) if position.unseen_count() > 1]
    for step in chance.sample(blind, min(4, len(blind))):
        real = line[: step + 1]
        other = with_other_unseen_cards(real, chance)
        plan = hints[step - 1].plan if step else ()
        assert hint(game, other, plan) == hints[step]
        assert hint(game, other) == hint(game, real)
    for step in blind:
        position = line[step]
        for name, mask in position.unseen().items():
            for index, card in enumerate(position.piles[name].cards):
                assert not (mask >> index & 1 and card.name in hints[step].reason)


@pytest.mark.usefixtures("few_samples")
@pytest.mark.parametrize("game", EVERY_GAME, ids=repr)
def test_hints_are_legal_after_aimless_play(game):
    chance = random.Random(repr(game))
    line = [game.start("7")]
    while len(line) < 120 and (moves := game.legal_moves(line[-1])):
        if len(line) % 30 == 10 and (move := hint(game, line).move):
            assert move in moves
        line.append(game.play(line[-1], chance.choice(moves)))


@pytest.mark.parametrize("autoplay", Autoplay)
@pytest.mark.parametrize("name", ["freecell", "cruel", "dozen"])
def test_hints_win_open_games_that_the_solver_wins(name, autoplay):
    game = game_for(name)
    for seed in easy_deals(game):
        line, _ = follow(game, seed, autoplay)
        assert game.is_won(line[-1])


def test_hints_end_in_a_deal_that_cannot_be_won():
    game = game_for("freecell")
    _, hints = follow(game, 11982)
    assert hints[-1].reason == "No useful move is left."


@pytest.mark.usefixtures("few_samples")
@pytest.mark.parametrize("name", ["freecell", "dozen", "cruel", "klondike", "canfield"])
def test_hints_end_though_no_plan_is_ever_handed_back(name):
    game = game_for(name)
    line, _ = follow(game, easy_deals(game)[0], Autoplay.SAFE, keep_plan=False)
    assert game.is_won(line[-1]) or line[0].unseen()


def test_hints_win_klondike_draw_three_often(monkeypatch):
    monkeypatch.setitem(STYLES, "klondike", STYLES["klondike"]._replace(moves=20_000))
    game = game_for("klondike", {"draw": "3"})
    wins = sum(game.is_won(follow(game, seed, Autoplay.SAFE)[0][-1]) for seed in range(1, 21))
    assert wins >= 5
