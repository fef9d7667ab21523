import pytest

from app.rules.autoplay import Autoplay
from app.rules.errors import GameTooLong
from app.rules.history import MAX_MOVES, MAX_VERSION, Entry, History, Status
from tests.rules.tables import dealt, play, refusal, shown, table


def counts(history):
    return history.version, history.moves, history.undos


def test_one_undo_takes_back_a_move_with_its_automatic_moves_and_points():
    game = table("klondike", t1="#2S #AS 7H", t2="8C")
    start = game.position
    assert play(game, "7H-t2", Autoplay.SAFE) == "7H-t2 AS-f* 2S-f*"
    assert (counts(game), game.score) == ((1, 3, 0), 30)
    assert play(game, "undo", Autoplay.SAFE) == "undo"
    assert (counts(game), game.score, game.position) == ((2, 3, 1), 0, start)
    assert play(game, "redo", Autoplay.OFF) == "redo"
    assert (counts(game), game.score, shown(game, "f4")) == ((3, 6, 1), 30, "AS 2S")


def test_automatic_moves_at_the_deal_belong_to_version_0():
    game = dealt("klondike", "28")
    assert str(game.request(None, Autoplay.SAFE)) == "AD-f*"
    assert counts(game) == (0, 1, 0)
    assert refusal(game, "undo") == "There is nothing to undo."


def test_a_replay_runs_no_autoplay():
    game = dealt("klondike", "28").game
    assert shown(History.replay(game, "28", [Entry(None), Entry.parse("draw")]), "f2") == ""


def test_undo_and_redo_go_all_the_way_and_a_new_move_ends_redo():
    game = dealt("klondike")
    start = game.position
    play(game, "draw " * 24)
    end = game.position
    play(game, "undo " * 24)
    assert (game.position, game.can_undo, game.can_redo) == (start, False, True)
    play(game, "redo " * 24)
    assert (game.position, game.can_redo) == (end, False)
    play(game, "undo undo draw")
    assert refusal(game, "redo") == "There is nothing to redo."


@pytest.mark.parametrize("move", ["draw", "undo", "redo", "resign", "finish"])
def test_a_resigned_game_takes_nothing(move):
    game = dealt("klondike")
    play(game, "draw draw undo resign")
    assert (game.status, counts(game)) == (Status.LOST, (4, 2, 1))
    assert (game.can_undo, game.can_redo) == (False, False)
    assert refusal(game, move) == "The game is over."


@pytest.mark.parametrize(("count", "limit"), [("version", MAX_VERSION), ("moves", MAX_MOVES)])
def test_a_game_at_its_limit_can_only_be_given_up(count, limit):
    game = dealt("klondike")
    setattr(game, count, limit - 1)
    play(game, "draw")
    with pytest.raises(GameTooLong, match="can only be given up"):
        play(game, "draw")
    play(game, "resign")
    assert game.status is Status.LOST
