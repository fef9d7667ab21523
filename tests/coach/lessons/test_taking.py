import pytest

from app import clock
from app.coach.lessons.catalogue import LESSONS
from app.coach.lessons.tries import LessonTry
from app.coach.practice import practice_for
from app.coach.review.analysis import FORMAT, Analysis, StoredMistake
from app.db.tables import games, lesson_ticks, players, reviews
from app.maintenance.cleanup import clear_away
from app.rules.moves import parse_action
from tests.support.client import PASSWORD, ok, refusal

LESSON = "klondike-sent-up-early"


def send(player, moves, number=1, lesson=LESSON):
    return player.post(f"/lessons/{lesson}/{number}", json={"moves": moves.split()})


def done(player, lesson=LESSON):
    return next(each["done"] for each in player.read("/lessons")["lessons"] if each["id"] == lesson)


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_an_answer_is_never_stopped_and_a_trap_is_at_once(lesson):
    def judged(number, moves):
        return LessonTry(lesson, number, list(map(parse_action, moves))).judged()

    for number, exercise in enumerate(lesson.exercises, 1):
        answer = exercise.answer.split()
        statuses = [judged(number, answer[:count])["status"] for count in range(len(answer) + 1)]
        assert statuses == ["playing"] * len(answer) + ["won"]
        for line, reason in exercise.traps.items():
            lost = judged(number, line.split())
            assert lost["status"] == "lost"
            assert lost["lesson"]["demonstration"]["text"].startswith(reason)


def test_only_success_makes_a_guest_and_ticks_go_with_them_to_an_account(site, ann, bob, time):
    assert ok(send(bob, "QS-f"))["status"] == "lost"
    assert ok(send(bob, "resign"))["lesson"]["demonstration"]["steps"][0]["moves"][0]["words"]
    assert site.rows(players) == []
    for _ in range(2):
        assert ok(send(bob, "JH-t4"))["status"] == "won"
    ok(send(bob, "JD-t1 TS-t1", 2))
    time.passes(30 * clock.DAY)
    site.run(clear_away(site.database))
    assert done(bob) == [True, True, False]
    assert bob.get(f"{site.url}/lessons/{LESSON}").headers["location"].endswith("/3")
    ann.register("Ann")
    ok(send(ann, "JH-t4"))
    ok(send(ann, "QC-f JS-t2", 3))
    assert "✓ Done" not in ann.get(f"{site.url}/lessons").text
    ok(bob.sign_in("Ann"))
    assert "✓ Done" in ann.get(f"{site.url}/lessons").text
    assert site.rows(games) == []
    ok(ann.request("DELETE", "/account", json={"password": PASSWORD}), 204)
    assert site.rows(lesson_ticks) == []


def test_bad_input_is_refused_with_its_cause(site, ann):
    for lesson, number in (("golf-basics", 1), (LESSON, 0), (LESSON, 4)):
        refusal(send(ann, "", number, lesson), 404)
        assert ann.get(f"{site.url}/lessons/{lesson}/{number}").status_code == 404
    for moves, cause in (("JH-t7", "needs"), ("undo", "no undo"), ("JH-t4 TH-f", "is over")):
        assert cause in refusal(send(ann, moves), 422)
    refusal(send(ann, "draw " * 201), 422)
    reason = ann.read(f"/lessons/{LESSON}/1/explanation", moves="QS-f", card="JH")["reason"]
    assert "needs a black Queen" in reason


def test_a_theme_leads_to_its_lesson_in_that_game_or_else_to_puzzles():
    assert practice_for("klondike", "only-place").url == "/lessons/klondike-only-place"
    assert practice_for("spider", "only-place").url == "/puzzles/next?game=spider&theme=only-place"
    assert practice_for("yukon", "only-place").url == "/lessons/klondike-only-place"
    assert practice_for("yukon", "buried-card") is practice_for("klondike", None) is None


def test_statistics_name_the_most_common_mistake(site, ann, bob):
    made = {"freecell": ["last-cell", "last-cell", None], "golf": ["missed-streak"]}
    for kind, themes in made.items():
        game = ok(ann.post("/records", content=f"Game: {kind}\nSeed: 1\n\nresign"), 201)
        mistakes = [StoredMistake(version=1, better_move="draw", drop=1, theme=t) for t in themes]
        found = {"verdicts": [], "losing_move": None, "deal_line": [], "last_win": []}
        result = Analysis(
            format=FORMAT, deal="winnable", mistakes=mistakes, **found
        ).model_dump_json()
        number = next(row.number for row in site.rows(games) if row.id == game["id"])
        row = {"claimed_at": 0, "progress": 1, "result": result, "mistakes": len(themes)}
        with site.database.writing() as connection:
            connection.execute(reviews.insert().values(game_number=number, **row))
    in_all, in_golf = (ann.get(f"{site.url}/stats?game={kind}").text for kind in ("", "golf"))
    assert "2 of the 4 mistakes" in in_all
    assert 'href="/lessons/freecell-last-cell"' in in_all
    assert 'href="/puzzles/next?game=golf&amp;theme=missed-streak"' in in_golf
    bob.deal()
    assert "most common" not in bob.get(f"{site.url}/stats").text
