"""Holding autoplay back, and sending the latest move's card elsewhere."""

import pytest

from app.coach.lines import same_game_locked
from app.maintenance.rebuilding import rebuild
from app.play.access import find_game
from app.play.turns import Stale
from app.rules.games import game_for
from app.rules.moves import parse_move
from tests.support.client import ok, refusal, until
from tests.support.wins import known_win


def send(player, game, move, **more):
    body = {"move": move, "version": game["version"], **more}
    return player.post(f"/games/{game['id']}/moves", json=body)


def logged(player, game):
    return player.get(f"/games/{game['id']}/record").text.split("\n\n")[1].split()


def test_autoplay_that_is_held_back_follows_the_next_move(ann):
    dealt = ann.deal(seed="264", autoplay="safe")
    held = ok(send(ann, dealt, "draw", hold=True))
    assert held["moves"] == dealt["moves"] + 1
    assert ok(send(ann, dealt, "draw")) == held
    assert logged(ann, ann.play(held, "2S-t2")) == ["draw", "2S-t2", "AS-f*", "2S-f*"]


def test_a_move_sent_again_with_hold_loses_its_autoplay(ann):
    dealt, twin = (ann.deal(seed="264", autoplay="safe") for _ in range(2))
    assert ann.play(dealt, "draw")["moves"] > dealt["moves"] + 1
    again, held = (ok(send(ann, game, "draw", hold=True)) for game in (dealt, twin))
    for field in ("version", "piles", "score", "moves", "undos"):
        assert again[field] == held[field]
    assert logged(ann, dealt) == logged(ann, twin)
    assert ann.play(again, "undo", "redo")["piles"] == held["piles"]


def test_a_replaced_move_is_one_move_and_no_undo(ann):
    dealt = ann.deal("spider", seed="13", options={"suits": "2"})
    place = next(move for move in dealt["legal"] if move.startswith("6H3") and move != "6H3-t7")
    ann.play(dealt, "6H3-t7")
    for _ in range(2):
        game = ok(send(ann, dealt, place, replaces="6H3-t7"))
        assert [game[each] for each in ("version", "moves", "undos", "score")] == [1, 1, 0, 499]
    assert logged(ann, game) == [place]
    assert ann.play(game, "undo")["piles"] == dealt["piles"]


@pytest.mark.parametrize(
    ("kind", "seed", "old", "new", "reason"),
    [
        ("freecell", "1", "6S-c1", "9C-c1", "same card"),
        ("freecell", "1", "6S-c1", "6S-t2", "needs a red 7"),
        ("klondike", "28", "draw", "AD-f", "same card"),
        ("poker", "15", "9S-t1", "9S-t2", "no undo"),
        ("calculation", "1", "JD-t1", "JD-t2", "turned up a card"),
    ],
)
@pytest.mark.sqlite_only
def test_replacing_is_no_free_undo(ann, kind, seed, old, new, reason):
    dealt = ann.deal(kind, seed=seed)
    game = ann.play(dealt, old)
    assert reason in refusal(send(ann, dealt, new, replaces=old), 422)
    assert ann.reload(game) == game


def test_only_the_latest_move_is_replaced(ann):
    dealt = ann.deal("freecell", seed="1")
    ann.play(dealt, "6S-c1")
    refusal(send(ann, dealt, "6S-c3", replaces="6S-c2"), 409, "stale_version")
    game = ok(send(ann, dealt, "6S-c4", replaces="6S-c1"))
    # A late copy of the first request.
    refusal(send(ann, dealt, "6S-c1", hold=True), 409, "stale_version")
    ann.play(game, "9C-c2")
    refusal(send(ann, dealt, "6S-c3", replaces="6S-c4"), 409, "stale_version")


@pytest.mark.sqlite_only
def test_a_move_that_uncovers_more_than_the_other_would_stays(ann):
    seed, moves = known_win("spider")
    rules = game_for("spider")

    def suits_that_uncover():
        position = rules.start(seed)
        for made, text in enumerate(moves):
            move = parse_move(text)
            after = rules.play(position, move)
            for other in rules.legal_moves(position) if "-" in text else ():
                is_rival = str(other).startswith(move.card)
                if is_rival and rules.play(position, other).unseen_count() > after.unseen_count():
                    yield made, str(other)
            position = after

    made, other = next(suits_that_uncover())
    before = ann.play(ann.deal("spider", seed=seed), *moves[:made])
    ann.play(before, moves[made])
    assert "turned up" in refusal(send(ann, before, other, replaces=moves[made]), 422)


def test_followers_hints_and_a_rebuild_agree_with_an_amended_move(ann, site):
    dealt = ann.deal("freecell", seed="1")
    ok(ann.ask(ann.play(dealt, "6S-c1"), "hint"))
    with ann.events(f"/games/{dealt['id']}") as events:
        next(events)
        game = ok(send(ann, dealt, "6S-c2", replaces="6S-c1"))
        assert until(events, lambda each: each["last_move"] == "6S-c2")["piles"] == game["piles"]
    assert ok(ann.ask(game, "hint"))["move"] in game["legal"]
    game = ann.reload(game)
    with site.database.writing() as connection:
        assert rebuild(connection).corrected == 0
    assert ann.reload(game) == game


def test_a_replay_shows_the_amended_move_and_help_for_the_earlier_one_is_stale(ann, site):
    def replayed():
        return [frame["move"] for frame in ann.read(f"/games/{dealt['id']}/frames")["frames"]]

    dealt = ann.deal("freecell", seed="1")
    ann.play(dealt, "6S-c1")
    assert replayed() == ["", "6S-c1"]
    with site.database.reading() as connection:
        asked = find_game(connection, dealt["id"])
    ok(send(ann, dealt, "6S-c2", replaces="6S-c1"))
    assert replayed() == ["", "6S-c2"]
    with site.database.writing() as connection, pytest.raises(Stale):
        same_game_locked(connection, asked)
