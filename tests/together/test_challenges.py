from tests.support.client import ok, refusal
from tests.support.wins import known_win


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


def test_an_unknown_challenge_makes_no_guest(bob):
    refusal(bob.post("/challenges/aaaaaaaaaaaaaa/accept"), 404)
    assert not bob.cookies
