import random
from functools import reduce
from itertools import accumulate, pairwise
from statistics import fmean

import pytest

from app.coach import jobs
from app.coach.luck import trials
from app.coach.luck.calibration import calibrated
from app.coach.luck.chances import read
from app.coach.review import pipeline
from app.coach.review.odds import odds_of_deal
from app.coach.review.presenting import findings_of
from app.rules.autoplay import Autoplay, run_autoplay
from app.rules.games import GAMES, every_variant, game_for
from app.rules.moves import parse_move
from app.rules.seeds import deck_of
from app.solver.hints.players import follow_hints
from app.solver.outcome import Verdict
from app.solver.player.interface import Estimate
from app.solver.review import Review
from benchmarks.mistakes import planted_in
from tests.support.casual import casual_game
from tests.support.reviewing import BLUNDER, analysed, line_after, reviewed
from tests.support.wins import known_win

TRIPEAKS = game_for("tripeaks")


def wandered(game, seed, count):
    position, chance, moves = game.start(seed), random.Random(seed), []
    while len(moves) < count and (legal := game.legal_moves(position)):
        moves.append(chance.choice(legal))
        position = game.play(position, moves[-1])
    return moves


@pytest.mark.parametrize("name", GAMES)
def test_every_game_is_reviewed(name):
    game, (seed, _) = game_for(name), known_win(name)
    moves = wandered(game, seed, 2)
    found = reviewed(game, seed, [*moves, "resign"], seconds=0.02)
    assert len(found.chances) == len(found.verdicts) == len(moves) + 2
    line = line_after(game, seed, moves)
    for station, chance, verdict in zip(line.stations, found.chances, found.verdicts, strict=False):
        if station.position.has_unseen:
            assert 0 <= chance <= 1
        else:
            assert chance == {"winnable": 1, "unwinnable": 0, "unknown": None}[verdict]
    assert found.summary
    assert found.explanation


@pytest.mark.parametrize("name", ["klondike", "spider", "tripeaks", "pyramid", "poker", "canfield"])
def test_deals_that_look_the_same_get_the_same_chances(name):
    game = game_for(name)
    moves = wandered(game, "5", 3)
    end = reduce(game.play, moves, game.start("5"))
    deck = list(deck_of("5", game.table.pack))
    unseen = [index for index, card in enumerate(deck) if not end.find_face_up(card)]
    twin = deck.copy()
    for here, there in zip(unseen, reversed(unseen), strict=True):
        twin[here] = deck[there]
    chances = []
    for cards, later in ((deck, []), (twin, ["resign"])):
        for remembered in (trials._way_on, trials._sampled):
            remembered.cache_clear()
        seed = " ".join(card.face for card in cards)
        copies = dict(zip(cards, deck_of(seed, game.table.pack), strict=True))
        own = [m._replace(card=copies[m.card]) if hasattr(m, "card") else m for m in moves]
        chances.append(reviewed(game, seed, own + later, seconds=0).chances[:4])
    assert chances[0] == chances[1]
    assert 0 < chances[0][0] < 1


@pytest.mark.parametrize(
    ("name", "seed"), [("tripeaks", "2"), ("golf", "2"), ("pyramid", "1"), ("easthaven", "1")]
)
def test_following_the_hints_is_never_a_mistake(name, seed):
    game = game_for(name)
    start = run_autoplay(game, game.start(seed), Autoplay.SAFE)[0]
    found = reviewed(game, seed, follow_hints(game, start, Autoplay.SAFE), Autoplay.SAFE, 0.2)
    assert found.mistakes == []
    assert found.cause != "mistake"


def test_one_more_win_in_the_rollouts_raises_the_chance_in_every_game():
    for game in every_variant():
        if not (start := game.start("1")).unseen():
            continue
        line = accumulate(wandered(game, "1", 40), game.play, initial=start)
        for position in (start, [position for position in line if position.unseen()][-1]):
            estimates = (Estimate.of([0.9] * wins + [0.05] * (50 - wins)) for wins in range(51))
            chances = [calibrated(game, position, estimate) for estimate in estimates]
            assert all(low < high for low, high in pairwise(chances)), game


def test_a_pyramid_with_a_stranded_card_has_no_chance_though_the_stock_is_unseen():
    game = game_for("pyramid")
    positions, moves = casual_game(game, 2)
    place = moves.index(parse_move("JS+2H"))
    before, after = (read(game, position).chance for position in positions[place : place + 2])
    assert positions[place + 1].unseen()
    assert before > 0 == after


def test_drawing_past_a_winning_move_is_found():
    found = reviewed(TRIPEAKS, BLUNDER.seed, BLUNDER.moves)
    worst = found.mistakes[0]
    assert (worst.version, worst.theme) == (BLUNDER.version, "drew-too-soon")
    assert worst.better_move == BLUNDER.better
    assert found.chances[worst.version - 1] == 1
    assert found.chances[-1] == 0
    assert parse_move(BLUNDER.better).card.name in found.notes[0].text
    assert [m.drop for m in found.mistakes] == sorted(
        (m.drop for m in found.mistakes), reverse=True
    )


@pytest.mark.long
def test_random_moves_that_are_called_mistakes_lose_games_and_the_others_hardly_do():
    planted = [move for deal in range(1, 16) for move in planted_in(TRIPEAKS, deal)]
    assert fmean(move.loss for move in planted if move.drop) > 0.15
    assert fmean(move.loss for move in planted if not move.drop) < 0.15


def test_a_move_that_a_hint_gave_is_no_mistake_whatever_the_hints_say_now():
    found = reviewed(TRIPEAKS, BLUNDER.seed, BLUNDER.moves, hinted={(BLUNDER.version - 1, "draw")})
    assert BLUNDER.version not in [mistake.version for mistake in found.mistakes]


def test_a_card_seen_in_an_undone_branch_is_known_until_it_turns_up():
    line = line_after(TRIPEAKS, "1", ["draw", "draw", "draw", "undo", "undo", *["draw"] * 3])
    assert line.forewarned == {1, 2}


def test_with_nothing_hidden_the_losing_move_is_the_mistake():
    game, (seed, win) = game_for("black-hole"), known_win("black-hole")
    moves = wandered(game, seed, len(win))
    found = reviewed(game, seed, moves)
    lost = found.losing_move
    assert found.chances == [1] * lost + [0] * (len(moves) + 1 - lost)
    assert [(m.version, m.better_move, m.drop) for m in found.mistakes] == [
        (lost, found.better_move, 1)
    ]
    assert found.summary == f"Move {lost} was a mistake, and lost the game."
    assert found.moments[0].fall == 1


def test_a_loss_by_a_hint_or_by_autoplay_is_not_the_players():
    game, (seed, win) = game_for("black-hole"), known_win("black-hole")
    moves = wandered(game, seed, len(win))
    found = reviewed(game, seed, moves, hinted={(at, str(move)) for at, move in enumerate(moves)})
    assert found.summary.endswith("lost the game, but the hints would have played it too.")
    assert (found.cause, found.mistakes) == ("bad_luck", [])

    # The solver's findings where the move itself keeps the win.
    line, win = line_after(game, seed, win[:1]), tuple(map(parse_move, win))
    lost = Review((Verdict.WINNABLE, Verdict.UNWINNABLE), 0, win, win)
    analysis = analysed(game, line, answers={jobs.judge_line: lambda *arguments: lost})
    found = findings_of(game, line, analysis, Autoplay.OFF)
    assert found.summary == "Bad luck: autoplay lost the game after move 1."
    assert (found.moments[0].played, found.mistakes) == (None, [])


def test_a_mistake_has_the_number_that_the_table_showed():
    game, (seed, win) = game_for("black-hole"), known_win("black-hole")
    moves = wandered(game, seed, len(win))
    found = reviewed(game, seed, [moves[0], "undo", *moves])
    # The undo made a version, and no move.
    assert found.summary == f"Move {found.losing_move - 1} was a mistake, and lost the game."


def test_each_cause_comes_in_its_turn():
    golf, (seed, win) = game_for("golf"), known_win("golf")
    assert reviewed(golf, "1", ["draw"] * 16).cause == "unwinnable"
    assert reviewed(golf, seed, [*win[:4], "resign"]).cause == "gave_up"
    assert reviewed(golf, seed, [*win[:4], "resign"], seconds=0).cause is None
    games = ((n, follow_hints(TRIPEAKS, TRIPEAKS.start(n), Autoplay.OFF)) for n in "123456789")
    lost = (
        g for g in games if not TRIPEAKS.is_won(reduce(TRIPEAKS.play, g[1], TRIPEAKS.start(g[0])))
    )
    unlucky = reviewed(TRIPEAKS, *next(lost))
    assert unlucky.cause == "bad_luck"
    assert unlucky.summary == f"Bad luck: move {unlucky.losing_move} lost the game."
    won = reviewed(golf, seed, win)
    assert (won.cause, won.chances[-1]) == (None, 1)
    assert won.explanation == odds_of_deal(won.chances[0])


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (0.004, "hardly ever"),
        (0.02, "about 2 times in 100"),
        (0.05, "about once in 10"),
        (0.31, "about 3 times in 10"),
        (0.96, "nearly always"),
    ],
)
def test_odds_are_put_in_round_numbers(chance, words):
    assert words in odds_of_deal(chance)


def test_a_very_long_game_gets_a_chance_for_every_version_from_few_readings(monkeypatch):
    game, read = game_for("klondike"), []

    def read_chances(game, report, asked):
        read.extend(asked)
        return [pipeline.Reading(0.5)] * len(asked)

    monkeypatch.setattr(pipeline, "_ALL_UP_TO", 3)
    monkeypatch.setattr(pipeline.jobs, "read_chances", read_chances)
    found = reviewed(game, "1", (["draw"] * 24 + ["redeal"]) * 20, seconds=0)
    assert found.chances == [0.5] * 501
    assert len(read) == 25 + 5
