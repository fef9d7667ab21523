"""What search engines and link previews see."""

import re
from io import BytesIO
from xml.etree import ElementTree

from PIL import Image

from app.messages import ENGLISH
from app.players.preferences import Preferences
from app.rules.games import GAMES, game_for
from app.web.pages.pictures import diagram
from tests.support.pages import html_of, text_of


def head_of(client, path):
    html = html_of(client, path)
    tags = re.findall(r'(?:name|property|rel)="([\w:]+)" (?:content|href)="([^"]*)"', html)
    return dict(tags) | {"title": re.search("<title>(.*?)</title>", html)[1]}


def test_each_page_in_the_sitemap_has_words_and_a_picture_of_its_own(site, ann):
    address = re.search(r"^Sitemap: (.+)", html_of(ann, "/robots.txt"), re.MULTILINE)[1]
    urls = [loc.text for loc in ElementTree.fromstring(ann.get(address).text).iterfind(".//{*}loc")]
    paths = [url.removeprefix(site.url) for url in urls]
    assert {"/", "/daily", "/rules", *(f"/rules/{game}" for game in GAMES)} <= set(paths)
    heads = {path: head_of(ann, path) for path in paths}
    for path, head in heads.items():
        assert head["canonical"] == head["og:url"] == site.url + path
        assert "solitaire" in head["og:title"].lower(), path
        assert head["title"].startswith(head["og:title"])
        assert head["og:description"] == head["description"]
        assert "robots" not in head
        picture = Image.open(BytesIO(ann.get(head["og:image"]).content))
        assert (picture.format, picture.size) == ("PNG", (1200, 630))
    assert len({head["description"] for head in heads.values()}) == len(paths)
    assert heads["/rules/golf"]["og:image"].endswith("/golf.png")


def test_other_addresses_of_a_page_name_the_one_to_list(site, ann):
    assert head_of(ann, "/rules/Free-Cell?from=abc")["canonical"] == f"{site.url}/rules/freecell"
    assert "canonical" not in head_of(ann, "/stats")
    assert "canonical" not in ann.get(f"{site.url}/daily?day=never").text


def test_the_pictured_move_is_legal_and_its_caption_names_it(ann):
    for game in GAMES:
        picture, move, _ = diagram(game, Preferences(), ENGLISH)
        game_for(game).check(move.position, move.play.move)
        marked = re.findall(r'#compact-(\w\w)"[^>]*>\s*<rect class="moved"', picture)
        assert sorted(marked) == sorted(card.face for card in (move.card, move.other) if card)
        assert f"The {move.card.name} " in text_of(ann, f"/rules/{game}")
