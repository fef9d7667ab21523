"""Whole games, won in every way of playing."""

from itertools import cycle, groupby

import pytest

from app.rules.games import GAMES, game_for
from app.rules.moves import parse_move
from tests.browser.board.boards import ONE_FOR_EACH_BOARD
from tests.support.browsing import PHONE
from tests.support.server import wait_for
from tests.support.table import Table, pile
from tests.support.wins import known_win

# Each press waits for a frame, and a small one is quick to paint.
SMALL_WINDOW = {"viewport": {"width": 640, "height": 520}}

# Spider has a test of its own.
FEATURED = [kind.id for kind in GAMES.values() if kind.featured and kind.id != "spider"]
OTHERS = [game for game in ONE_FOR_EACH_BOARD if not GAMES[game].featured]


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


def win(page, game, ways):
    """Each kind of move is made once in each way, spread over the game, and so is the last move."""
    seed, moves = known_win(game)
    kinds = list(kinds_of(game, seed, moves))
    way_at = {len(moves) - 1: ways[0]}
    for kind in set(kinds):
        places = [place for place, other in enumerate(kinds) if other == kind]
        way_at |= zip(places[:: max(1, len(places) // len(ways))], ways, strict=False)
    play_out(page, game, way_at)


def play_out(page, game, way_at):
    """The known win, with the moves at these places made in these ways, and the others by API."""
    (seed, moves), first = known_win(game), min(way_at)
    table = Table.deal(page, game, seed, made=moves[:first])
    for way, places in groupby(range(first, len(moves)), way_at.get):
        stretch = [moves[place] for place in places]
        if way:
            table.play_all(stretch, by=way)
        else:
            table.send(stretch)
    table.assert_won()
    table.assert_agrees(len(moves))


@pytest.mark.parametrize("game", FEATURED)
def test_each_leading_game_is_won_by_clicks_and_drags_and_klondike_by_keys_too(new_page, game):
    win(new_page(SMALL_WINDOW), game, ["drag", "click", *["keys"] * (game == "klondike")])


@pytest.mark.long
@pytest.mark.parametrize("game", OTHERS)
def test_each_other_board_is_won_with_every_kind_of_move_made_by_pointer(new_page, game):
    seed, moves = known_win(game)
    last_of_kind = {kind: place for place, kind in enumerate(kinds_of(game, seed, moves))}
    way_at = dict(zip(sorted(last_of_kind.values()), cycle(["drag", "click"])))
    play_out(new_page(SMALL_WINDOW), game, way_at)


def test_won_by_keyboard_alone(new_page):
    seed, moves = known_win("pyramid")
    table = Table.deal(new_page(SMALL_WINDOW), "pyramid", seed)
    table.play_all(moves, by="keys")
    table.assert_won()


def test_spider_is_won_by_touch_on_a_small_phone_either_way_up(new_page):
    seed, moves = known_win("spider")
    table = Table.deal(new_page(PHONE), "spider", seed, made=moves[:55])
    table.play_all(moves[55:60], by="swipe")
    table.page.set_viewport_size({"width": 640, "height": 360})
    table.page.wait_for_selector("#board[data-deck=compact]")
    table.play_all(moves[60:65], by="swipe")
    table.send(moves[65:-2])
    table.play_all(moves[-2:], by="swipe")
    table.assert_won()


@pytest.mark.long
@pytest.mark.parametrize("game", ["gaps", "mrs-mop", "bakers-dozen", "fan"])
def test_a_wide_game_is_played_by_touch_on_a_small_phone_either_way_up(new_page, game):
    seed, moves = known_win(game)
    table = Table.deal(new_page(PHONE), game, seed, made=moves[:16])

    def play(stretch):
        # By turns, or two taps on one pile could pass for a double tap.
        for move, way in zip(stretch, cycle(["swipe", "touch"])):
            table.play(move, by=way)

    play(moves[16:22])
    upright = table.box(pile("t13"))
    table.page.set_viewport_size({"width": 640, "height": 360})
    wait_for(lambda: table.box(pile("t13")) != upright)
    play(moves[22:28])
    table.assert_agrees(28)
