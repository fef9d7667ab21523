"""Which language an answer is in."""

import re

import pytest

from app.db.tables import players
from app.languages.matching import best_match
from app.web.language_assets import scripts_of_first_visit
from tests.support.admin import administrator, change, visit
from tests.support.client import ok, refusal
from tests.support.pseudo import PSEUDO, catalogues_in, latin_words

pytestmark = [pytest.mark.usefixtures("pseudo"), pytest.mark.sqlite_only]
GREEK_BROWSER = {"Accept-Language": "el-GR,en;q=0.5"}


def language_at(client, path="/privacy", **options):
    answer = visit(client, path, **options)
    assert {"Accept-Language", "Cookie"} <= set(answer.headers["vary"].split(", "))
    assert f'<html lang="{answer.headers["content-language"]}"' in answer.text
    return answer.headers["content-language"]


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("EL-gr", "el"),
        ("sw, el;q=0.8, en;q=0.7", "el"),
        ("el;q=0.2,en-US;q=0.9", "en"),
        ("el;q=0, *", None),
        ("el;q=nan,../el,", None),
    ],
)
def test_the_most_wanted_language_is_found(header, code):
    assert best_match(header) == code


def test_a_link_outranks_a_choice_and_a_choice_the_browser(ann, bob):
    assert language_at(ann) == language_at(ann, "/privacy?lang=xx") == "en"
    assert language_at(ann, headers=GREEK_BROWSER) == PSEUDO
    assert language_at(ann, "/nowhere", headers=GREEK_BROWSER) == PSEUDO
    assert ok(ann.patch("/settings", json={"language": "en"}))["language"] == "en"
    assert language_at(ann, headers=GREEK_BROWSER) == "en"
    assert language_at(ann, "/privacy?lang=el") == PSEUDO
    assert "en or el" in refusal(ann.patch("/settings", json={"language": "xx"}), 422)
    ok(ann.put("/language", json={"language": None}), 204)
    assert language_at(ann, headers=GREEK_BROWSER) == PSEUDO


def test_a_strangers_choice_makes_no_guest_and_later_follows_them(site, ann, bob, tmp_path):
    ok(ann.put("/language", json={"language": PSEUDO}), 204)
    assert (language_at(ann), site.rows(players)) == (PSEUDO, [])
    ann.register("Ann")
    assert language_at(ann) == PSEUDO
    assert "patience_language" not in ann.cookies
    bob.sign_in("Ann")
    assert language_at(bob) == PSEUDO
    with catalogues_in(tmp_path):
        assert language_at(bob) == "en"


def test_the_door_of_an_invite_only_site_can_be_read(site, ann):
    change(administrator(site, "Host"), invite_only=True)
    ok(ann.put("/language", json={"language": PSEUDO}), 204)
    assert language_at(ann, "/") == PSEUDO


def test_the_api_is_plain_english_until_it_is_asked(ann):
    ann.headers.update(GREEK_BROWSER)
    ok(ann.patch("/settings", json={"language": PSEUDO}))
    game = ann.deal("golf", seed="1")
    assert "Jack of diamonds" in refusal(ann.try_move(game, "JD-w"), 422)
    ann.headers["Patience-Language"] = "en"
    assert "J♦" in refusal(ann.try_move(game, "JD-w"), 422)
    ann.headers["Patience-Language"] = PSEUDO
    assert not latin_words(refusal(ann.try_move(game, "JD-w"), 422, "illegal_move"))
    assert not latin_words(ann.read("/rules")["games"][0]["name"] + ann.read("/account")["name"])
    assert latin_words(refusal(ann.post("/games", json={"game": "x" * 2000}), 422)) == ["game"]


def test_search_engines_find_each_language_and_a_browser_fetches_only_its_own(ann):
    html = visit(ann, "/rules/golf?lang=el").text
    assert re.search(r'rel="canonical" href="[^"]*/rules/golf\?lang=el"', html)
    assert re.findall(r'hreflang="(.*?)" href="[^"?]*(.*?)"', html) == [
        ("x-default", ""),
        ("en", "?lang=en"),
        ("el", "?lang=el"),
    ]
    assert "Allow: /rules*?lang=" in visit(ann, "/robots.txt").text
    [script] = re.findall(r'"(/static/\w+/messages/.*?)"', html)
    assert "immutable" in visit(ann, script).headers["cache-control"]
    assert "/messages/" not in visit(ann, "/rules/golf").text
    manifest = visit(ann, re.search(r'rel="manifest" href="(.*?)"', html)[1]).json()
    assert (manifest["lang"], latin_words(manifest["description"])) == (PSEUDO, [])


def test_the_short_catalogue_serves_every_script_of_the_pages_that_have_it(ann):
    table = f"/games/{ann.deal('golf')['id']}"
    for path, is_short in {"/": True, table: True, "/lessons/klondike-basics/1": False}.items():
        html = visit(ann, f"{path}?lang=el").text
        assert ("/messages/short/" in html) is is_short
        scripts = set(re.findall(r'<script type="module" src="/static/\w+/(.*?)"', html))
        assert (scripts <= scripts_of_first_visit()) is is_short
