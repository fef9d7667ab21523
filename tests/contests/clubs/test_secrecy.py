import random
import re

import pytest

from app.db.tables import club_deals
from app.play import dealing
from app.web import api
from tests.support.client import ok, refusal
from tests.support.clubs import UNTIL_MONDAY, begin, member_id, new_member, open_club
from tests.support.pages import html_of, text_of

_CARD = re.compile(r'"([A2-9TJQK][CDHS])"')
# What goes on what, which names every card and is the same for every deal.
_TRAITS = re.compile(r'"traits":.*?</script>')


def everything_shown(site, player, club, game):
    """Every GET of the API about that game, its pages and the club's, and all that gives help."""
    paths = [r.path for router in api.ROUTERS for r in router.routes if "GET" in r.methods]
    reads = [path for path in paths if "{game_id}" in path and "events" not in path]
    reads += ["/games/{game_id}", "/games/{game_id}/replay", "/api/account/export", "/api/games"]
    reads += [club, f"/api{club}", f"{club}/rounds", f"{club}/organise", "/api/clubs", "/history"]
    answers = [
        player.get(site.url + path.format(game_id=game["id"]), follow_redirects=True)
        for path in reads
    ]
    helps = ("hint", "verdict", "way", "review", "restart", "challenge", "share")
    asked = [player.ask(game, what) for what in helps]
    asked += [player.ask(game, "variation", version=0, moves=["draw"])]
    assert all(answer.is_client_error for answer in asked)
    assert not any(answer.is_server_error for answer in answers)
    with player.stream("GET", f"/games/{game['id']}/events") as stream:
        event = next(stream.iter_lines())
    return _TRAITS.sub("", "\n".join([event, *(answer.text for answer in answers + asked)]))


def test_no_seed_or_unseen_card_reaches_anybody_before_the_round_ends(site, time, ann, monkeypatch):
    async def take(rules, **_):
        return dealing.secret_seed()

    monkeypatch.setattr(site.services.winnable, "take", take)
    ann.register("Ann")
    club, chance = open_club(ann, games=[{"game": "klondike"}]), random.Random(1)
    bo, stranger = new_member(site, ann, club, "Bo"), site.visitor()
    game = begin(bo, club)
    seen = {card for pile in game["piles"].values() for card in pile}
    (seed,) = filter(None, (deal.seed for deal in site.rows(club_deals)))
    for move in (chance.choice(game["legal"]), "resign"):
        game = bo.play(game, move)
        seen |= {card for pile in game["piles"].values() for card in pile}
        ok(bo.patch(f"/games/{game['id']}", json={"shared": move != "resign"}))
        for player, may_know in ((bo, seen), (ann, set()), (stranger, set())):
            shown = everything_shown(site, player, club, game)
            assert seed not in shown
            assert set(_CARD.findall(shown)) <= may_know
    assert game["id"] not in ann.get(club).text

    time.passes(UNTIL_MONDAY)
    assert ann.read(club)["past"][0]["standings"][1]["tries"][0]["game_id"] == game["id"]
    assert ann.reload(game)["seed"] == seed
    assert "Bo" in text_of(ann, f"/games/{game['id']}/replay").split()
    refusal(stranger.get(f"/games/{game['id']}"), 404)


@pytest.mark.sqlite_only
def test_nobody_else_sees_anything_of_a_club(site, ann, bob, club, member):
    bo, cy = member("Bo"), member("Cy")
    game = ann.win(begin(ann, club))
    race = f"/races/{ok(bo.post(f'{club}/races', json={'game': 'golf'}), 201)['id']}"
    code = ok(ann.post(f"{club}/rounds"))["code"]
    assert code not in bo.get(club).text + html_of(bo, club)
    assert cy.reload(game)["status"] == "won"
    ok(ann.delete(f"{club}/members/{member_id(ann, club, 'Cy')}"), 204)
    bob.register("Bob")
    bodies = {"members": {"names": "Zed"}, "races": {"game": "golf"}, "organiser": {"member_id": 1}}
    for outsider in (site.visitor(), bob, cy):
        for path in (club, race, f"/games/{game['id']}"):
            refusal(outsider.get(path), 404)
            assert outsider.get(site.url + path).status_code == 404
        for deed in ("deals/1", "rounds", "code", "cards", *bodies):
            refusal(outsider.post(f"{club}/{deed}", json=bodies.get(deed)), 404)
        refusal(outsider.delete(club), 404)
        assert game["id"] not in html_of(outsider, "/players/Ann")
    for deed in ("rounds", "code", "cards", "members", "organiser"):
        refusal(bo.post(f"{club}/{deed}", json=bodies.get(deed)), 403, "not_organiser")
    refusal(bo.patch(club, json={"closed": True}), 403)
    refusal(bo.delete(f"{club}/members/{member_id(ann, club, 'Ann')}"), 403)
    refusal(bo.delete(club), 403)
