"""The coach's messages reach the edge whole, from a solver process or through a model.

A reader who names a language gets cards as symbols, which only a message can give.
"""

from app.rules.cards import CARDS
from tests.support.client import ok


def test_a_hint_is_said_anew_for_each_reader(ann):
    game = ann.deal("golf", seed="52")
    while not (plain := ok(ann.ask(game, "hint")))["cards"]:
        game = ann.play(game, plain["move"])
    ann.headers["Patience-Language"] = "en"
    said = ok(ann.ask(game, "hint"))
    assert CARDS[plain["cards"][0]].name in plain["reason"] + plain["why"]
    assert CARDS[said["cards"][0]].name.args["short"] in said["reason"] + said["why"]


def test_so_is_a_lessons_demonstration(ann):
    def first_move():
        tried = ok(ann.post("/lessons/klondike-sent-up-early/1", json={"moves": ["QS-f"]}))
        return tried["lesson"]["demonstration"]["steps"][0]["moves"][0]["words"]

    assert first_move() == "The Queen of spades to a foundation."
    ann.headers["Patience-Language"] = "en"
    assert first_move() == "The Q♠ to a foundation."
