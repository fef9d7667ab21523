"""What a table asks about its game: why not, and where undo and redo lead."""

import pytest

from app.play import nearby_steps
from tests.support.client import refusal


def test_an_explanation_is_the_refusal_of_the_move_and_changes_nothing(ann, bob):
    game = ann.deal(seed=28)
    path = f"/games/{game['id']}/explanation"
    reason = refusal(ann.try_move(game, "7H-t3"), 422)
    assert ann.read(path, move="7H-t3") == {"version": 0, "reason": reason}
    assert "black 8" in ann.read(path, card="7h")["reason"]
    assert ann.read(path, move="AD-f")["reason"] is ann.read(path, card="AD")["reason"] is None
    hidden = {
        ann.read(path, card=rank + "S")["reason"]
        for rank in "A23456789TJQK"
        if not any(rank + "S" in cards for cards in game["piles"].values())
    }
    assert hidden == {"That card is not face up on the table."}
    assert ann.reload(game) == game
    refusal(bob.get(path, params={"card": "7H"}), 404)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({}, "either a card or a move"),
        ({"card": "7H", "move": "draw"}, "either a card or a move"),
        ({"card": "1X"}, "is not a card"),
        ({"move": "undo"}, "not a move of the cards"),
    ],
)
def test_a_bad_question_is_named(ann, query, cause):
    answer = ann.get(f"/games/{ann.deal()['id']}/explanation", params=query)
    assert answer.is_client_error
    assert cause in answer.json()["error"]["message"]


def test_steps_are_the_positions_as_they_were_seen(ann, bob, monkeypatch):
    monkeypatch.setattr(nearby_steps, "STEPS_EACH_WAY", 2)
    games = [ann.deal(seed=28)]
    for move in ("AD-f", "draw", "2H-t7", "draw"):
        games.append(ann.play(games[-1], move))
    path = f"/games/{games[0]['id']}/steps"
    seen = [game["piles"] for game in games]

    def steps():
        answer = ann.read(path)
        return [[step and step["piles"] for step in answer[way]] for way in ("past", "future")]

    assert steps() == [[None, seen[2], seen[3]], []]
    game = ann.play(games[-1], "undo", "undo", "undo")
    assert steps() == [[seen[0]], [None, seen[3], seen[2]]]
    game = ann.play(game, "2H-t7")
    assert steps() == [seen[:2], []]
    refusal(bob.get(path), 404)
    ann.play(game, "resign")
    assert steps() == [[], []]
