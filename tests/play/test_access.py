from app.db.tables import players
from tests.support.client import ok, refusal, until

READS = ["", "/replay?version=0", "/frames", "/record", "/review", "/events"]


def test_others_can_neither_read_nor_move_a_game(site, ann, bob):
    game = ann.play(ann.deal(seed="1"), "draw")
    bob.deal()
    for stranger in (bob, site.visitor()):
        for path in READS:
            refusal(stranger.get(f"/games/{game['id']}{path}"), 404)
        for what in ("restart", "hint", "verdict", "way", "challenge"):
            refusal(stranger.ask(game, what), 404)
        refusal(stranger.try_move(game, "draw"), 404)
        refusal(stranger.patch(f"/games/{game['id']}", json={"shared": True}), 404)
    assert ann.reload(game) == game
    assert len(site.rows(players)) == 2


def test_a_shared_game_is_read_only_and_only_once_its_seed_is_public(ann, bob):
    game = ann.deal()
    ok(ann.patch(f"/games/{game['id']}", json={"shared": True}))
    refusal(bob.get(f"/games/{game['id']}"), 404)
    game = ann.play(game, "resign")
    assert bob.reload(game) == game
    refusal(bob.try_move(game, "undo"), 403, "not_your_game")
    assert ok(bob.ask(game, "restart"), 201)["seed"] == game["seed"]
    ok(ann.patch(f"/games/{game['id']}", json={"shared": False}))
    refusal(bob.get(f"/games/{game['id']}"), 404)


def test_a_game_can_be_read_while_it_is_on_a_board(ann, bob, golf_seed):
    lost = ann.play(ann.deal("golf"), "draw", "resign")
    assert bob.reload(lost)["seed"] == golf_seed
    ann.win(ann.deal("golf"))
    refusal(bob.get(f"/games/{lost['id']}"), 404)


def test_nothing_gives_away_a_secret_seed(ann, golf_seed):
    game = ann.play(ann.deal("golf"), "draw")
    here = f"/games/{game['id']}"
    for path in (here, f"{here}/replay?version=0", f"{here}/frames", "/games", "/account/export"):
        text = ann.get(path).text
        assert golf_seed not in text
        assert f'"{golf_seed[-2:]}"' not in text
    for response in (
        ann.get(f"{here}/record"),
        ann.get(f"{here}/review"),
        ann.ask(game, "challenge"),
    ):
        refusal(response, 409, "seed_secret")


def test_a_second_device_follows_a_game_live(site, ann):
    game = ann.deal(seed="1")
    with site.visitor(cookies=ann.cookies).events(f"/games/{game['id']}") as events:
        assert next(events) == game
        moved = ann.play(game, "draw", "draw")
        assert until(events, lambda seen: seen["version"] == 2) == moved


def test_a_stream_ends_when_its_reader_loses_access(ann, bob):
    game = ann.deal(seed="1")
    ok(ann.patch(f"/games/{game['id']}", json={"shared": True}))
    with bob.events(f"/games/{game['id']}") as events:
        assert next(events)["version"] == 0
        ok(ann.patch(f"/games/{game['id']}", json={"shared": False}))
        ann.play(game, "draw")
        assert list(events) == []
