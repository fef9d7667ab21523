import pytest

from app.contests.challenges import pace
from app.db.tables import installation
from tests.support.client import ok, refusal
from tests.support.pages import text_of
from tests.support.wins import known_win


@pytest.mark.sqlite_only
def test_a_friend_plays_the_same_deal_and_both_see_the_results(site, ann, bob, time):
    seed, moves = known_win("golf")
    dealt = ann.deal("golf", seed=seed)
    refusal(ann.ask(dealt, "challenge"), 409, "not_finished")
    sent = ann.play(dealt, moves[0])
    time.passes(10_000)
    sent = ann.play(sent, moves[1], "resign")
    challenge = ok(ann.ask(sent, "challenge"), 201)
    assert ok(ann.ask(sent, "challenge"), 201)["id"] == challenge["id"]
    here = f"/challenges/{challenge['id']}"
    refusal(ann.post(f"{here}/accept"), 409, "own_challenge")

    answer = ok(bob.post(f"{here}/accept"), 201)
    assert (answer["piles"], answer["seed"], answer["ranked"]) == (dealt["piles"], None, False)
    assert ok(bob.post(f"{here}/accept"))["id"] == answer["id"]
    assert bob.read(here)["pace"] == [[0, 0], [10, 1]]
    assert bob.read(here)["sender"]["game_id"] is None
    refusal(bob.get(f"/games/{sent['id']}"), 404)
    refusal(bob.ask(answer, "hint"), 403, "no_help")

    bob.win(answer)
    assert (bob.read(here)["yours"]["score"], bob.read(here)["sender"]["score"]) == (37, 1)
    assert [side["game_id"] for side in ann.read(here)["answers"]] == [answer["id"]]
    assert bob.reload(sent)["status"] == "lost"
    assert ann.reload(answer)["status"] == "won"
    for game in (sent, answer):
        refusal(site.visitor().get(f"/games/{game['id']}"), 404)


def test_a_challenges_link_cannot_be_worked_out_from_its_game(site, ann):
    game = ann.play(ann.deal("golf"), "draw", "resign")
    link = ann.read(f"/games/{game['id']}/share")["url"]
    with site.database.writing() as connection:
        assert len(connection.execute(installation.select()).one().secret) == 32
        connection.execute(installation.update().values(secret="another site's"))
    assert ann.read(f"/games/{game['id']}/share")["url"] != link


def test_an_unknown_challenge_makes_no_guest(bob):
    refusal(bob.post("/challenges/aaaaaaaaaaaaaa/accept"), 404)
    assert not bob.cookies


def send(client, game):
    return f"/challenges/{ok(client.ask(game, 'challenge'), 201)['id']}"


def answer(client, challenge, *moves):
    return client.play(ok(client.post(f"{challenge}/accept"), 201), *moves, "resign")


@pytest.mark.sqlite_only
@pytest.mark.parametrize("source", ["restart", "import"])
def test_a_challenge_from_copied_moves_is_a_second_try_without_a_time(site, ann, bob, time, source):
    seed, moves = known_win("golf")
    first = ann.play(ann.deal("golf", seed=seed), moves[0])
    time.passes(45_000)
    first = ann.play(first, moves[1], "resign")
    if source == "restart":
        copy = ok(ann.ask(first, "restart", version=2), 201)
    else:
        text = f"Game: golf\nSeed: {seed}\n{moves[0]} {moves[1]}"
        copy = ok(ann.post("/records", content=text), 201)
    time.passes(2000)
    here = send(ann, ann.play(copy, "resign"))
    mine = bob.play(ok(bob.post(f"{here}/accept"), 201), moves[0])
    time.passes(30_000)
    bob.play(mine, moves[1], "resign")
    seen = bob.read(here)
    assert (seen["sender"]["second_try"], seen["pace"]) == (True, [[0, 1]])
    assert seen["yours"]["outcome"] == "tie"
    page = bob.get(site.url + here).text
    assert ("Second try" in page, "0:02" in page, "0:30" in page) == (True, False, True)

    afresh = ann.play(ok(ann.ask(first, "restart"), 201), "draw", "resign")
    by_number = ann.play(ann.deal("golf", seed=seed), "draw", "resign")
    marked = [bob.read(send(ann, g))["sender"]["second_try"] for g in (first, afresh, by_number)]
    assert marked == [False, True, True]


@pytest.mark.sqlite_only
def test_the_sender_is_told_who_did_better_and_finds_the_challenge_again(site, ann, bob, time):
    seed, moves = known_win("golf")
    game = ann.play(ann.deal("golf", seed=seed), *moves[:2], "resign")
    here = send(ann, game)
    for friend, count in ((site.visitor(), 1), (site.visitor(), 2), (bob, 3)):
        answer(friend, here, *moves[:count])
    seen = ann.read(here)
    assert [side["outcome"] for side in seen["answers"]] == ["better", "tie", "worse"]
    told = "3 friends have played it, and 1 did better than you."
    page = ann.get(site.url + here).text
    assert told in page
    assert 'content="Scored 1 point in 2 moves. Play the same deal, with no account."' in page
    assert told in ann.get(f"{site.url}/challenges").text
    for path in ("/challenges", f"/games/{game['id']}/replay"):
        assert f'href="{here}"' in ann.get(site.url + path).text
    assert [one["outcome"] for one in bob.read("/challenges")["accepted"]] == ["better"]
    assert site.visitor().read("/challenges") == {"sent": [], "accepted": []}


def test_deleting_the_sender_changes_no_result_and_a_read_replays_nothing(
    ann, bob, time, monkeypatch
):
    ann.play(ann.deal("golf", seed=1), "draw", "resign")
    here = send(ann, ann.play(ann.deal("golf", seed=1), "draw", "resign"))
    slow = bob.play(ok(bob.post(f"{here}/accept"), 201), "draw")
    time.passes(30_000)
    bob.play(slow, "resign")
    ok(ann.delete("/account"), 204)
    monkeypatch.delattr(pace, "_replayed")
    seen = bob.read(here)
    assert (seen["sender"]["name"], seen["sender"]["second_try"]) == ("Deleted player", True)
    assert (seen["yours"]["outcome"], seen["pace"]) == ("tie", [[0, 0]])


@pytest.mark.sqlite_only
def test_all_who_have_finished_see_the_whole_table_by_nickname(site, ann, bob):
    seed, moves = known_win("golf")
    here, cat = (
        send(ann, ann.play(ann.deal("golf", seed=seed), *moves[:2], "resign")),
        site.visitor(),
    )
    refusal(bob.post(f"{here}/accept", json={"nickname": "Expert bot"}), 422, "bad_name")
    assert not bob.cookies
    his = ok(bob.post(f"{here}/accept", json={"nickname": " Grandpa "}), 201)
    bob.play(his, *moves[:3], "resign")
    hers = ok(cat.post(f"{here}/accept", json={"nickname": ""}), 201)
    for outsider in (cat, site.visitor()):
        assert (outsider.read(here)["answers"], "Grandpa" in text_of(outsider, here)) == ([], False)
        refusal(outsider.get(f"/games/{his['id']}"), 404)
    cat.play(hers, "resign")
    seen, her_name = cat.read(here), cat.read("/account")["name"]
    table = [(side["place"], side["name"], side["is_you"]) for side in seen["answers"]]
    assert (table, seen["sender"]["place"]) == ([(1, "Grandpa", False), (3, her_name, True)], 2)
    assert "1 Grandpa" in text_of(cat, here)
    assert "Grandpa" in text_of(cat, f"/games/{his['id']}/replay")
    ok(bob.delete("/account"), 204)
    assert cat.read(here)["answers"][0]["name"] == "Deleted player"


@pytest.mark.sqlite_only
def test_a_friends_share_links_to_their_own_result(site, ann, bob):
    seed, moves = known_win("golf")
    here = send(ann, ann.play(ann.deal("golf", seed=seed), moves[0], "resign"))
    shared = ok(bob.ask(answer(bob, here, *moves[:3]), "share"))
    linked = site.visitor().read(shared["url"].removeprefix(site.url))
    assert "score 2 · 3 moves" in shared["text"]
    assert (linked["sender"]["score"], linked["sender"]["moves"]) == (2, 3)
    back = f"/challenges/{linked['id']}"
    answer(ann, back, *moves[:4])
    assert [ann.read(back)[side]["second_try"] for side in ("sender", "yours")] == [False, True]


def test_in_spider_progress_decides_and_not_giving_up_at_once(ann, bob):
    dealt = ann.deal("spider", seed=1)
    move = next(move for move in dealt["legal"] if move != "draw")
    here = send(ann, ann.play(dealt, "resign"))
    answer(bob, here, move)
    seen = bob.read(here)
    assert seen["yours"]["score"] < seen["sender"]["score"]
    assert seen["yours"]["progress"] > seen["sender"]["progress"]
    assert seen["yours"]["outcome"] == "better"
