from statistics import fmean

import pytest

from app import clock
from app.db.tables import winnable_deals
from app.deals import grading
from app.deals.grading import first_graded, level_of
from app.deals.ready import keep_ready
from app.levels import Deal, Level
from app.maintenance.rebuilding import rebuild
from app.rules.games import game_for
from app.solver import player
from app.solver.player.plain import PlainPlayer
from benchmarks.levels import checker
from tests.support.client import ok, refusal
from tests.support.server import secret_seed_of
from tests.support.site import winning_deck

GOLF = game_for("golf")
NUMBERS = [str(number) for number in range(1, 400)]


def make_ready(site, level):
    with site.database.writing() as connection:
        keep_ready(connection, GOLF, Deal(winning_deck("golf"), level))


@pytest.mark.parametrize("kind", ["tripeaks", "simple-simon", "poker"])
def test_each_level_turns_up_and_a_deal_has_only_one(kind):
    game = game_for(kind)
    for level in Level:
        seed, found = first_graded(game, None, NUMBERS, 600, [level])
        assert found is level is level_of(game, game.start(seed))


def test_a_lost_deal_has_no_level():
    assert level_of(GOLF, GOLF.start("1")) is None


@pytest.mark.parametrize("kind", ["tripeaks", "klondike"])
def test_a_checking_player_wins_easy_deals_most_and_hard_ones_least(kind):
    game, wins = game_for(kind), {level: [] for level in Level}
    checking = checker(game)
    for start in map(game.start, NUMBERS):
        wanted = [level for level, shares in wins.items() if len(shares) < 8]
        if wanted and (level := level_of(game, start, wanted)):
            wins[level].append(checking.estimate(start, None, 50, as_dealt=True).wins)
    assert list(map(len, wins.values())) == [8, 8, 8]
    easy, medium, hard = map(fmean, wins.values())
    assert easy > medium > hard


def test_without_numba_the_plain_player_grades(monkeypatch):
    monkeypatch.setattr(grading, "can_compile", lambda: False)
    monkeypatch.setattr(player, "player_for", PlainPlayer)
    game = game_for("tripeaks")
    easy, hard = (first_graded(game, None, NUMBERS, 600, [n])[0] for n in (Level.EASY, Level.HARD))
    assert player.estimate_wins(game, game.start(easy), as_dealt=True).wins == 1
    assert player.estimate_wins(game, game.start(hard), as_dealt=True).wins == 0


def test_a_level_is_dealt_in_secret_and_ranked_apart(site, ann):
    make_ready(site, Level.EASY)
    game = ann.deal("golf", level="easy")
    assert (game["level"], game["winnable"], game["ranked"]) == ("easy", True, True)
    assert (game["seed"], site.rows(winnable_deals)) == (None, [])
    ann.win(game)
    with site.database.writing() as connection:
        rebuild(connection)
    assert len(ann.board(level="easy")) == 1
    assert ann.board() == ann.board(winnable=True) == ann.board(level="hard") == []
    assert ann.read("/games")["games"][0]["level"] == "easy"
    assert ok(ann.ask(game, "restart"), 201)["level"] is None


def test_a_named_level_is_waited_for_and_one_that_is_only_wished_is_not(site, ann, database_url):
    make_ready(site, Level.MEDIUM)
    random = ann.deal("golf", level_if_ready="hard")
    assert (random["level"], random["winnable"], random["ranked"]) == (None, False, True)
    hard = ann.deal("golf", level="hard")
    assert hard["level"] == level_of(GOLF, GOLF.start(secret_seed_of(database_url, hard["id"])))
    assert (hard["level"], ann.deal("golf")["level"]) == ("hard", None)
    assert ann.deal("golf", level_if_ready="medium")["level"] == "medium"


def test_a_winnable_deal_from_the_graded_ones_stays_on_the_winnable_boards(site, ann):
    make_ready(site, Level.HARD)
    assert ann.win(ann.deal("golf", winnable=True))["level"] is None
    assert (len(ann.board(winnable=True)), ann.board(level="hard")) == (1, [])


@pytest.mark.parametrize(
    "fields",
    [
        {"level": "expert"},
        {"level": "easy", "seed": 1},
        {"level_if_ready": "easy", "seed": 1},
        {"level_if_ready": "easy", "level": "hard"},
        {"level_if_ready": "easy", "winnable": True},
    ],
)
def test_wishes_that_cannot_be_met_are_refused(ann, fields):
    assert "level" in refusal(ann.post("/games", json={"game": "golf"} | fields), 422)


def test_a_daily_deal_shows_its_level_but_not_ahead_of_its_day(site, ann, time):
    def shown(day):
        listed = ann.read("/daily", day=str(day))["games"]
        return next(entry["level"] for entry in listed if entry["game"] == "golf")

    make_ready(site, Level.HARD)
    today = clock.today()
    assert ok(ann.post("/daily", json={"game": "golf"}), 201)["level"] == shown(today) == "hard"
    assert "<small>Hard</small>" in ann.get(f"{site.url}/daily").text
    time.passes(-clock.DAY)
    assert shown(today) is None
