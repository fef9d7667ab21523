from app.db.tables import games, players
from tests.support.client import ok, refusal
from tests.support.wins import win_file


def test_games_are_listed_newest_first_in_pages(ann, bob):
    dealt = [ann.deal("golf" if n % 2 else "cruel") for n in range(5)]
    ann.play(dealt[3], "resign")
    bob.deal()
    ids, page = [], {"next": ""}
    while page["next"] is not None:
        page = ann.read("/games", limit=2, cursor=page["next"])
        ids += [game["id"] for game in page["games"]]
    assert ids == [game["id"] for game in reversed(dealt)]
    open_golf = ann.read("/games", status="playing", game="golf")["games"]
    assert [game["id"] for game in open_golf] == [dealt[1]["id"]]
    refusal(ann.get("/games?cursor=²"), 422, "bad_cursor")


def test_a_visitor_has_no_games_and_gets_no_cookie(ann):
    assert ann.read("/games") == {"games": [], "next": None}
    assert not ann.cookies


def test_restart_gives_up_the_original_and_is_unranked(ann):
    dealt = ann.deal(autoplay="safe")
    game = ann.play(dealt, "draw")
    again = ok(ann.ask(game, "restart"), 201)
    original = ann.reload(game)
    assert original["status"] == "lost"
    assert (again["seed"], again["ranked"], again["version"]) == (original["seed"], False, 0)
    assert again["piles"] == dealt["piles"]


def test_play_goes_on_from_any_version_with_its_undos(ann):
    first = ann.play(ann.deal(), "draw")
    second = ann.play(first, "draw")
    last = ann.play(second, "draw", "resign")
    again = ok(ann.ask(last, "restart", version=2), 201)
    assert again["piles"] == second["piles"]
    assert ann.play(again, "undo")["piles"] == first["piles"]
    assert ok(ann.ask(last, "restart", version=4), 201)["status"] == "playing"


def test_a_refused_restart_leaves_the_original_open(ann):
    game = ann.play(ann.deal(), "draw")
    refusal(ann.ask(game, "restart", version=2), 422, "no_such_version")
    assert ann.reload(game) == game


def test_a_record_goes_out_and_comes_back_the_same(ann, bob):
    game = ann.play(ann.deal("freecell", seed="1", autoplay="safe"), "3D-c1", "2C-c2", "undo")
    response = ann.get(f"/games/{game['id']}/record")
    assert (
        response.text == "Game: freecell\nSeed: 1\nRules: 1\n\n3D-c1 2C-c2 AC-f* 2C-f* AS-f* undo\n"
    )
    copy = ok(bob.post("/records", content=response.text.lower().encode("utf-16")), 201)
    same = ("piles", "version", "moves", "undos", "score", "can_redo")
    assert [copy[key] for key in same] == [game[key] for key in same]
    assert bob.play(copy, "redo")["score"] == 3


def test_an_imported_win_counts_for_nothing(ann):
    game = ok(ann.post("/records", content=win_file("golf").read_bytes()), 201)
    assert (game["status"], game["score"], game["ranked"]) == ("won", 37, False)
    assert ann.board() == []
    assert ann.read("/stats")["other_won"] == ann.read("/stats")["won"] == 0


def test_a_bad_record_names_its_line_and_move_and_stores_nothing(site, ann):
    response = ann.post("/records", content="Game: golf\nSeed: 52\n\ndraw\n3D-w 5S-w")
    assert refusal(response, 422, "bad_record").startswith("Line 5, move 3 (5S-w): ")
    assert site.rows(games) == site.rows(players) == []
