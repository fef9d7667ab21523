import re
from itertools import pairwise

import pytest

from app import clock
from app.play import dealing
from app.players.identity import create_guest
from app.rules.games import game_for
from app.standings.boards import Period, game_board, score_merit, win_rate_merit
from app.standings.reading import win_rate_page
from app.standings.totals import add_to_win_rates
from tests.support.client import ok, refusal
from tests.support.pages import html_of, text_of
from tests.support.spiders import SIMON, SIMON_SEED, SIMON_WIN

pytestmark = pytest.mark.usefixtures("golf_seed")


def record(client, **query):
    return [(row["won"], row["played"]) for row in client.board(by="win_rate", **query)]


def test_wilson_bounds_are_the_textbook_ones():
    assert win_rate_merit(90, 100) / 1e9 == pytest.approx(0.8256, abs=1e-4)
    assert win_rate_merit(1, 1) / 1e9 == pytest.approx(0.2065, abs=1e-4)
    assert win_rate_merit(0, 7) == 0


def test_score_comes_before_moves_and_moves_before_time():
    best_first = [(5, 40_000, 10**9), (4, 1, 9), (4, 2, 1), (4, 2, 2), (-47, 1, 0), (-52, 1, 0)]
    assert all(score_merit(*one) > score_merit(*other) for one, other in pairwise(best_first))


def test_each_player_stands_with_their_best_finished_game(ann, bob):
    ann.register("Ann")
    bob.register("Bob")
    slow = bob.win(bob.play(bob.deal("golf"), "draw", "undo"))
    best = ann.win(ann.deal("golf"))
    ann.play(ann.deal("golf"), "draw", "resign")
    assert [(r["rank"], r["player"], r["score"], r["game_id"]) for r in bob.board()] == [
        (1, "Ann", 37, best["id"]),
        (2, "Bob", 37, slow["id"]),
    ]
    assert bob.board(option="wrap:yes") == bob.board(winnable=True) == []


def test_a_game_counts_as_not_won_from_its_first_move(ann):
    game = ann.deal("golf")
    ann.play(ann.deal("golf"), "resign")
    assert record(ann) == ann.board() == []
    ann.play(game, "draw")
    assert record(ann) == [(0, 1)]


def test_an_undo_keeps_a_win_off_the_pure_boards(ann):
    ann.win(ann.play(ann.deal("golf"), "draw", "undo"))
    assert (record(ann), record(ann, pure=True), ann.board(pure=True)) == ([(1, 1)], [(0, 1)], [])
    ann.win(ann.deal("golf"))
    assert (record(ann, pure=True), len(ann.board(pure=True))) == ([(1, 2)], 1)


@pytest.mark.sqlite_only
def test_chosen_seeds_and_restarts_are_on_no_board(ann):
    ann.win(ann.deal("golf", seed="52"))
    ann.win(ok(ann.ask(ann.deal("golf"), "restart"), 201))
    assert ann.board() == record(ann) == []
    stats = ann.read("/stats", game="golf")
    assert (stats["played"], stats["other_played"], stats["other_won"]) == (0, 2, 2)


def test_periods_begin_anew_and_wins_never_exceed_games(ann, time):
    game = ann.play(ann.deal("golf"), "draw", "undo")
    time.passes(clock.DAY)
    ann.win(game)
    assert [record(ann, period=period) for period in Period] == [[], [(1, 1)], [(1, 1)]]
    assert [len(ann.board(period=period)) for period in Period] == [1, 1, 1]
    time.passes(3 * clock.DAY)
    assert [len(ann.board(period=period)) for period in Period] == [0, 1, 1]
    time.passes(clock.DAY)
    assert [len(ann.board(period=period)) for period in Period] == [0, 0, 1]


def test_statistics_follow_streaks_and_bests(ann):
    assert ann.read("/stats", game="golf")["played"] == 0
    ann.win(ann.deal("golf"))
    ann.win(ann.play(ann.deal("golf"), "draw", "undo"))
    ann.play(ann.deal("golf"), "draw", "resign")
    ann.win(ann.deal("golf"))
    ann.play(ann.deal("klondike"), "draw")
    stats = ann.read("/stats", game="golf")
    wanted = {"played": 4, "won": 3, "streak": 1, "best_streak": 2, "best_score": 37}
    assert stats | wanted | {"fewest_moves": 49, "win_rate": 0.75} == stats
    assert ann.read("/stats")["played"] == 5


def test_pages_share_ranks_and_always_show_the_viewer(site):
    board = game_board(game_for("golf"), Period.ALL, clock.today(), pure=False, winnable=False)
    records = [(90, 100), (1, 1), (1, 1), (1, 1), (0, 3)]
    with site.database.writing() as connection:
        ids = [create_guest(connection, "")[0].id for _ in records]
        for player_id, (won, played) in zip(ids, records, strict=True):
            add_to_win_rates(connection, player_id, [board], played, won)
        pages = [win_rate_page(connection, board, ids[-1], number, size=2) for number in (1, 2, 3)]
    assert [[row.rank for row in page.rows] for page in pages] == [[1, 2], [2, 2], [5]]
    assert [page.next for page in pages] == [2, 3, None]
    assert pages[0].rows[0].win_rate == 0.9
    assert [(page.you.rank, page.you.played) for page in pages] == [(5, 3)] * 3


@pytest.mark.sqlite_only
def test_walking_away_from_a_game_ends_a_streak(ann):
    ann.win(ann.deal("golf"))
    ann.deal("golf")
    ann.win(ann.deal("golf"))
    ann.play(ann.deal("golf"), "draw")
    ann.win(ann.deal("golf"))
    stats = ann.read("/stats", game="golf")
    assert (stats["streak"], stats["best_streak"]) == (1, 2)


def test_statistics_lead_with_every_game(site, ann):
    site.keep_winnable_ready("golf")
    ann.win(ok(ann.post("/daily", json={"game": "golf"}), 201))
    ann.play(ann.deal("golf"), "draw")
    stats = ann.read("/stats")
    assert [stats[key] for key in ("all_played", "all_won", "played", "won")] == [2, 1, 1, 0]
    assert "Played 2 Won 1 Win rate 50%" in text_of(ann, "/stats")
    page = text_of(ann, "/stats?game=golf")
    assert re.search(r"Played 2 Won 1 Win rate 50% .* Ranked games 1 Ranked wins 0 ", page)


def test_without_a_win_there_is_no_place_on_the_page(ann, bob):
    for player in (ann, bob):
        player.play(player.deal("golf"), "draw")
    assert [row["rank"] for row in ann.board(by="win_rate")] == [1, 1]
    for path in ("/leaderboard?by=win_rate", "/leaderboard?by=win_rate&game=golf"):
        assert re.findall(r'data-rank="(\d+)"', html_of(ann, path)) == []
    ann.win(ann.deal("golf"))
    assert re.findall(r'data-rank="(\d+)"', html_of(ann, path)) == ["1"]


def test_a_new_option_leaves_the_boards_of_its_default_as_they_are():
    def name(kind, **options):
        rules = game_for(kind, options)
        return game_board(rules, Period.ALL, clock.today(), pure=True, winnable=False).name

    assert (name("freecell"), name("freecell", cells="2")) == (
        "freecell pure",
        "freecell cells=2 pure",
    )
    assert name("klondike") == "klondike 1 unlimited standard pure"


def test_where_moves_cost_points_only_wins_have_a_score(ann, monkeypatch):
    monkeypatch.setattr(dealing, "secret_seed", lambda: SIMON_SEED)
    ann.play(ann.deal(SIMON), SIMON_WIN[0], "resign")
    assert (ann.board(SIMON), ann.read("/stats")["best_score"]) == ([], None)
    ann.play(ann.deal(SIMON), *SIMON_WIN)
    assert [row["score"] for row in ann.board(SIMON)] == [894]


def test_a_seed_is_read_with_its_games_pack(ann):
    deck = " ".join(card[:2] for card in game_for("spider").table.pack.cards)
    assert len(ann.deal("spider", seed=deck)["seed"].split()) == 104
    refusal(ann.post("/games", json={"game": "golf", "seed": deck}), 422, "bad_seed")
