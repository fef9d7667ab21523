"""Shuffled redeals: fixed by the seed, and hidden until they are dealt."""

import random

import pytest

from app.coach.lines import line_from
from app.rules.autoplay import Autoplay, run_autoplay
from app.rules.history import Entry
from app.rules.seeds import deck_of
from app.rules.serialization import pack, unpack
from app.rules.view import view_of
from app.solver.player.seen import as_seen
from tests.rules.tables import dealt, legal, play, refusal, table, variant, view
from tests.support.shuffling import with_unseen_shuffled

each_game = pytest.mark.parametrize("name", ["la-belle-lucie", "gaps"])


@each_game
def test_a_redeal_that_is_undone_falls_the_same_again_and_there_are_two(name):
    game = dealt(name)
    play(game, "redeal")
    first = game.position
    play(game, "undo redeal")
    assert (game.position, view(game)["passes_left"]) == (first, 1)
    play(game, "redeal")
    assert game.position.piles != first.piles
    assert refusal(game, "redeal") == "There is no redeal left."


@each_game
def test_a_redeal_goes_by_the_seed_in_its_one_spelling(name):
    game, deck = variant(name), deck_of("617")
    assert game.start("#0617") == game.start("617")
    assert game.deal(deck) == game.start(" ".join(deck).lower())
    assert game.deal(deck).piles == game.start("617").piles
    assert game.key(game.deal(deck)) != game.key(game.start("617"))


@each_game
def test_the_coming_order_is_hidden_as_a_card_is(name):
    game = dealt(name)
    rules, start = game.game, game.position
    other = with_unseen_shuffled(rules, start, random.Random(1))
    assert other.shuffles != start.shuffles
    assert as_seen(other) == as_seen(start) != start
    assert repr(view_of(rules, other)) == repr(view_of(rules, start))
    hidden = []
    for move in ("redeal", "redeal", "resign"):
        hidden.append((game.position.has_unseen, game.position.unseen_count()))
        play(game, move)
    assert hidden == [(True, 2), (True, 1), (False, 0)]


def test_no_table_is_stuck_while_a_shuffle_is_to_come():
    game = table("la-belle-lucie", t1="AC 3C")
    blocked = game.position._replace(shuffles=(deck_of("1"),))
    assert view(game)["stuck"]
    assert not view_of(game.game, blocked)["stuck"]


def test_a_card_that_leaves_changes_the_redeal_so_safe_autoplay_waits_for_the_last():
    game = table("la-belle-lucie", t1="2C AC")
    earlier = game.position._replace(shuffles=(deck_of("1"),))
    assert len(run_autoplay(game.game, game.position, Autoplay.SAFE)[1]) == 2
    assert len(run_autoplay(game.game, earlier, Autoplay.SAFE)[1]) == 0
    assert len(run_autoplay(game.game, earlier, Autoplay.ACES)[1]) == 1


def test_finish_needs_no_redeal_and_uses_none():
    game = table("la-belle-lucie", home=(12, 12, 13, 13), t1="KC KD")
    game.line[0] = game.line[0]._replace(
        position=game.position._replace(shuffles=(deck_of("1"),) * 2)
    )
    assert "redeal" in legal(game)
    assert play(game, "finish") == "KD-f KC-f*"


def test_a_review_knows_that_an_undone_redeal_was_a_look():
    log = [Entry.parse(text) for text in ("", "redeal", "undo", "redeal", "redeal")]
    assert line_from(variant("gaps"), "1", log).forewarned == {0}


def test_a_position_that_was_stored_before_there_were_shuffles_reads_as_it_did():
    game, text = variant("klondike"), "ab.3,c,,,,,de.1,,,,,, 1 0 2 -15 0 e"
    position = unpack(game, text)
    assert (position.redeals, position.points, position.taken_down) == (2, -15, {"2C"})
    assert (position.shuffles, pack(position)) == ((), text)
