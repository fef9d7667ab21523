import json
import re

from babel.messages import Catalog

from app import clock
from app.languages.language import Language, language
from app.messages import CONTEXT_END
from app.rules.games import GAMES
from app.web.assets import all_assets
from app.web.jinja import environment
from tests.support.pages import html_of, text_in

POPULAR = ["klondike", "spider", "freecell", "pyramid", "tripeaks"]
# Those with the most cards to draw, none of which is popular.
LARGEST = ["forty-thieves", "yukon", "russian", "scorpion", "simple-simon", "seahaven"]


def begin(player, kind):
    game = player.deal(kind, seed="2")
    return player.play(game, game["legal"][0])


def finish(player, kind):
    return player.play(begin(player, kind), "resign")


def gold_button(player):
    (words,) = re.findall(r'class="button gold"[^>]*>(.*?)</', html_of(player, "/"))
    return text_in(words)


def test_every_menu_has_the_players_own_games_then_the_best_known_then_the_families(ann):
    def order():
        first, *lobby = re.findall(r'data-deal="([\w-]+)"', html_of(ann, "/"))
        # The banner's game is listed too, for a search to find.
        assert first == lobby[0]
        assert sorted(lobby) == sorted(GAMES)
        for path in ("/history", "/leaderboard", "/races", "/solve"):
            menu = re.search(r'<select id="game".*?</select>', html_of(ann, path), re.DOTALL)[0]
            assert re.findall(r'value="([\w-]+)"', menu) == lobby, path
        return lobby

    assert order()[:5] == POPULAR
    for kind in ("golf", "golf", "yukon"):
        finish(ann, kind)
    found = order()
    assert found[:5] == ["golf", "yukon", *POPULAR[:3]]
    families = [GAMES[kind].family for kind in found[5:]]
    assert families == sorted(families, key=families.index)


def test_a_family_is_listed_by_the_readers_alphabet(ann):
    russian = language("ru")
    html = html_of(ann, "/?lang=ru")
    listed = [GAMES[kind] for kind in re.findall(r'data-deal="([\w-]+)"', html)[6:]]
    for family in {kind.family for kind in listed}:
        names = [russian.text(kind.name).lower() for kind in listed if kind.family is family]
        assert names == sorted(names, key=lambda name: name.replace("ё", "е"))


def test_the_gold_button_continues_a_game_or_plays_the_usual_one(ann, time):
    assert gold_button(ann) == "Play Klondike"
    for _ in range(2):
        finish(ann, "spider")
    assert gold_button(ann) == "Play Spider"
    tried = begin(ann, "golf")
    assert gold_button(ann) == "Continue Golf"
    time.passes(4 * clock.DAY)
    assert gold_button(ann) == "Play Spider"
    assert tried["id"] in html_of(ann, "/")
    begin(ann, "spider")
    time.passes(4 * clock.DAY)
    assert gold_button(ann) == "Continue Spider"


def test_the_installed_app_opens_on_the_waiting_game_and_deals_nothing_to_a_newcomer(site, ann):
    start = json.loads(all_assets()["manifest.webmanifest"].body)["start_url"]
    assert "launch.js" not in html_of(ann, start)
    game = begin(ann, "golf")
    assert ann.get(site.url + start).headers["location"] == f"/games/{game['id']}"
    ann.play(game, "resign")
    assert "launch.js" in html_of(ann, start)
    unplayed = ann.deal("golf")
    assert ann.get(site.url + start).headers["location"] == f"/games/{unplayed['id']}"


def test_the_lobby_has_under_1200_elements_and_no_games_dialog(ann):
    def assert_small():
        html = re.sub(r"<template.*?</template>", "", html_of(ann, "/"), flags=re.DOTALL)
        assert len(re.findall(r"<[a-z]", html)) < 1200
        assert html.count("<dialog") == 1

    assert_small()
    for kind in [*GAMES, *LARGEST]:
        begin(ann, kind)
    begin(ann, "spider")
    assert_small()


def test_a_game_is_found_by_its_name_in_the_readers_language_and_in_english():
    catalog, canfield = Catalog("ru"), GAMES["canfield"]
    context, _, name = canfield.name.id.rpartition(CONTEXT_END)
    catalog.add(name, "Кэнфилд", context=context or None)
    search = environment(Language("ru", catalog)).get_template("parts/game_search.html").module
    assert {"Кэнфилд", "Canfield", "Demon"} < set(search.names_of(canfield).split("|"))
