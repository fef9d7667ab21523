"""Rules pages."""

import re

from app.players.preferences import Preferences
from app.rules.games import GAMES
from app.web.jinja import environment


def test_how_to_move_a_card_follows_the_setting():
    template = environment().get_template("table/handling.html")
    assert "tap it to play it" in template.render(preferences=Preferences())
    assert "click it and then its place" in template.render(preferences=Preferences(one_tap=False))


def page(client, path):
    answer = client.get(client.base_url.join(path))
    assert answer.status_code == 200
    return answer.text


def test_every_game_has_a_page_that_explains_its_options(ann):
    for kind in GAMES.values():
        assert page(ann, f"/rules/{kind.id}").count("The default is") == len(kind.known_options)


def test_back_to_your_game_is_the_one_you_came_from(ann, bob):
    def back(client, came_from):
        text = page(client, f"/rules/golf?from={came_from}")
        return re.findall(r'href="/games/(\w+)">Back to your game', text)

    older = ann.play(ann.deal("golf", options={"wrap": "yes"}), "draw")["id"]
    newer = ann.play(ann.deal("golf"), "draw")["id"]
    assert back(ann, older) == [older]
    wrapping, usual = (page(ann, f"/rules/golf?from={game}") for game in (older, newer))
    assert "These rules follow your game: Ace wraps to King: Yes." in wrapping
    assert ["Nothing goes on a King, and" in text for text in (wrapping, usual)] == [False, True]
    assert back(ann, "") == back(ann, "%00") == back(ann, "nosuchgame") == [newer]
    bob.deal("klondike")
    assert back(bob, older) == []
