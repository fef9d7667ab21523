from random import Random

import pytest

from app import clock
from app.db.tables import winnable_deals
from app.deals import graders, grading
from app.deals.grading import first_graded, level_of
from app.deals.level_bars import BARS
from app.deals.ready import keep_ready
from app.levels import Deal, Level
from app.maintenance.rebuilding import rebuild
from app.rules.autoplay import Autoplay
from app.rules.games import GAMES, every_variant, game_for
from app.solver import greedy
from app.solver.hints.seen import as_seen
from benchmarks.hints import follow_plans
from tests.support.client import ok, refusal
from tests.support.server import secret_seed_of
from tests.support.site import winning_deck

GOLF = game_for("golf")
NUMBERS = [str(number) for number in range(1, 400)]


def make_ready(site, level):
    with site.database.writing() as connection:
        keep_ready(connection, GOLF, Deal(winning_deck("golf"), level))


def test_every_variant_has_bars_with_room_for_medium():
    assert list(BARS) == list(map(repr, every_variant()))
    assert [name for name, (easy, hard) in BARS.items() if easy - hard < 2] == []


@pytest.mark.parametrize("kind", ["tripeaks", "simple-simon", "poker"])
def test_each_level_turns_up_and_a_deal_has_only_one(kind):
    game = game_for(kind)
    for level in Level:
        seed, found = first_graded(game, None, NUMBERS, 600, [level])
        assert found is level is level_of(game, game.start(seed))


def test_a_lost_deal_has_no_level():
    assert level_of(GOLF, GOLF.start("1")) is None


def test_a_second_player_wins_easy_deals_far_more_often_than_hard_ones():
    game, wins = game_for("pyramid"), {Level.EASY: [], Level.HARD: []}
    for start in map(game.start, NUMBERS):
        wanted = [level for level, counts in wins.items() if len(counts) < 6]
        if wanted and (level := level_of(game, start, wanted)):
            wins[level].append(greedy.greedy_wins(game, start, 5))
    assert list(map(len, wins.values())) == [6, 6]
    assert sum(wins[Level.EASY]) >= 3 * sum(wins[Level.HARD]) + 5


def test_the_hints_win_easy_spiderette_far_more_often_than_hard():
    game, wins = game_for("spiderette"), {Level.EASY: [], Level.HARD: []}
    for seed in NUMBERS:
        wanted = [level for level, won in wins.items() if len(won) < 4]
        if wanted and (level := level_of(game, game.start(seed), wanted)):
            wins[level].append(game.is_won(follow_plans(game, seed, Autoplay.OFF)))
    assert sum(wins[Level.EASY]) >= 3 * sum(wins[Level.HARD]) + 1


def test_without_numba_the_plain_player_grades(monkeypatch):
    for module in (graders, grading):
        monkeypatch.setattr(module, "can_compile", lambda: False)
    monkeypatch.setattr(grading, "states_to_win", None)
    game = game_for("tripeaks")
    seed, _ = first_graded(game, None, NUMBERS, 600, [Level.EASY])
    assert greedy.greedy_wins(game, game.start(seed), 30, seed=5) > 0


@pytest.mark.parametrize("game", list(map(game_for, GAMES)), ids=repr)
def test_the_plain_player_does_not_peek(game):
    position, chance = game.start("1"), Random(1)
    for _ in range(20):
        if not (plays := game.plays(position)):
            break
        other = as_seen(position, game.table.pack)
        assert [greedy._gain(game, position, play) for play in plays] == [
            greedy._gain(game, other, play) for play in plays
        ]
        position = game.carry_out(position, chance.choice(plays))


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
