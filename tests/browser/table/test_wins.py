"""Whole games, won in every way of playing."""

from itertools import groupby

import pytest

from app.rules.games import GAMES, game_for
from app.rules.moves import parse_move
from tests.browser.table.lines import usual_and_long
from tests.support.browsing import PHONE
from tests.support.table import STILL, Table
from tests.support.wins import known_win

# Each press waits for a frame, and a small one is quick to paint.
SMALL_WINDOW = {"viewport": {"width": 640, "height": 520}}


def kinds_of(game_id, seed, moves):
    """For each move: between which sorts of pile it goes, whether it is a run, and to a space."""
    game = game_for(game_id)
    position = game.start(seed)
    for move in map(parse_move, moves):
        yield tuple(
            (game.roles[source], game.roles[target], count > 1, not position.size(target))
            for source, target, count, _ in game.check(position, move).shifts
        )
        position = game.play(position, move)


@pytest.mark.parametrize("game", usual_and_long(game for game in GAMES if game != "spider"))
def test_each_game_is_won_by_clicks_and_drags(new_page, game):
    """Each kind of move is made both ways, early and late. The API makes the ones between."""
    seed, moves = known_win(game)
    kinds = list(kinds_of(game, seed, moves))
    ways, way_at = ("drag", "click"), {}
    for kind in set(kinds):
        places = [place for place, other in enumerate(kinds) if other == kind]
        way_at |= zip(reversed(places), ways, strict=False)
        way_at |= zip(places, ways, strict=False)
    table = Table.deal(new_page(SMALL_WINDOW, **STILL), game, seed)
    for way, places in groupby(range(len(moves)), way_at.get):
        stretch = [moves[place] for place in places]
        if way:
            table.play_all(stretch, by=way)
        else:
            table.send(stretch)
    table.assert_won()
    table.assert_agrees(len(moves))


@pytest.mark.parametrize("game", ["klondike", "pyramid"])
def test_won_by_keyboard_alone(new_page, game):
    seed, moves = known_win(game)
    table = Table.deal(new_page(SMALL_WINDOW, **STILL), game, seed)
    table.play_all(moves, by="keys")
    table.assert_won()


def test_won_by_touch_on_a_small_phone(new_page):
    seed, moves = known_win("pyramid")
    table = Table.deal(new_page(PHONE, **STILL), "pyramid", seed)
    table.play_all(moves[:15], by="swipe")
    table.play_all(moves[15:], by="touch")
    table.assert_won()


def test_spider_is_won_by_touch_on_a_small_phone_either_way_up(new_page):
    seed, moves = known_win("spider")
    table = Table.deal(new_page(PHONE, **STILL), "spider", seed)
    table.play_all(moves[:60], by="swipe")
    table.page.set_viewport_size({"width": 640, "height": 360})
    table.page.wait_for_selector("#board[data-deck=compact]")
    table.play_all(moves[60:], by="swipe")
    table.assert_won()
