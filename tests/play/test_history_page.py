import re
from html import unescape

import pytest
from sqlalchemy import update

from app import clock
from app.db.tables import games
from app.errors import CannotRun
from app.maintenance.rebuilding import rebuild
from app.play import listing
from app.play.game_menu import game_menu
from app.play.listing import games_to_resume
from tests.support.client import ok, refusal
from tests.support.pages import html_of, text_of


def listed(client, path):
    """The page's games, and its links to newer and older ones."""
    page = html_of(client, path)
    links = [
        re.search(rf'id="{way}" class="button" href="(.*?)"', page) for way in ("previous", "next")
    ]
    return re.findall(r'href="/games/(\w+)', page), *(link and unescape(link[1]) for link in links)


def test_games_are_sorted_by_last_move_and_paged_both_ways(ann, time, monkeypatch):
    monkeypatch.setattr(listing, "PAGE_SIZE", 2)
    dealt = [ann.deal("golf") for _ in range(7)]
    order = [3, 6, 1, 5, 2, 4, 0]
    for index in order:
        time.passes(clock.HOUR)
        ann.play(dealt[index], "draw", *["resign"] * (index % 3 == 0))
    ids = [dealt[index]["id"] for index in reversed(order)]
    pages = [listed(ann, "/history")]
    while pages[-1][2]:
        pages.append(listed(ann, pages[-1][2]))
    assert [page[0] for page in pages] == [ids[:2], ids[2:4], ids[4:6], ids[6:]]
    assert pages[0][1] is None
    assert [listed(ann, page[1]) for page in pages[1:]] == pages[:-1]
    # A link that names only a game's number.
    assert listed(ann, "/history?cursor=5")[0] == ids[2:4]
    assert ann.get(ann.base_url.copy_with(raw_path=b"/history?cursor=1-")).status_code == 422


def test_an_untouched_game_is_no_loss_and_pushes_no_game_out(site, ann):
    real = ann.play(ann.deal("golf"), "draw")
    ann.play(ann.deal("cruel"), "resign")
    untouched = ann.deal("klondike")
    assert listed(ann, "/history")[0] == [untouched["id"], real["id"]]
    assert "Klondike Not played" in text_of(ann, "/history")
    assert listed(ann, "/history?status=lost")[0] == []
    with site.database.reading() as connection:
        assert [game.id for game in games_to_resume(connection, 1, 1)] == [real["id"]]
        assert [kind.id for kind in game_menu(connection, 1).own] == ["golf"]


def test_a_game_under_unknown_rules_is_listed_but_never_played(site, ann):
    game = ann.play(ann.deal("golf"), "draw")
    with site.database.writing() as connection:
        connection.execute(update(games).values(rules_version=2))
    stored, here = site.rows(games), f"/games/{game['id']}"
    for response in (
        ann.get(here),
        ann.get(f"{here}/replay?version=0"),
        ann.patch(here, json={"shared": True}),
        ann.try_move(game, "draw"),
        ann.try_move({**game, "version": 7}, "draw"),
        ann.ask(game, "restart"),
        ann.ask(game, "hint"),
    ):
        assert "version 2 of the rules" in refusal(response, 409, "unknown_rules")
    with pytest.raises(CannotRun, match="version 2"), site.database.writing() as connection:
        rebuild(connection)
    assert site.rows(games) == stored
    assert ok(ann.get("/games"))["games"][0]["options"] == game["options"]
    assert listed(ann, "/history")[0] == [game["id"]]
    assert game["id"] not in html_of(ann, "/")
