import pytest

from app.coach.lessons.boards import set_up
from app.coach.puzzles.composing import from_mistake
from app.coach.puzzles.dead_ends import explore, what_stops
from app.coach.puzzles.demonstrations import open_scene
from app.coach.puzzles.proving import Prover
from app.coach.puzzles.puzzle import AUTOPLAY, after, allowed_plays, positions_along
from app.coach.puzzles.starters import all_starters
from app.coach.puzzles.traps import telling_trap
from app.rules.games import game_for
from app.rules.goals import cards_done, cards_to_do
from app.rules.history import Status
from app.rules.moves import parse_move
from app.solver.outcome import Verdict
from app.solver.search import solve
from tests.support.puzzles import composed

TWO_JACKS = "w: JD  t2: QC TD TH / JH  t4: KH QS  t5: KS QH  t6: KC QD  t7: KD"


def why_lost(game, position):
    return what_stops(game, position, explore(game, position, AUTOPLAY, game.is_won))


def test_a_dead_end_names_the_card_that_never_moves():
    game = game_for("klondike")
    position = set_up(game, "t2: KH KD QC TH / JH  t5: KC QH  t7: KS")
    assert why_lost(game, position) == (
        "However you play on, the Jack of hearts never moves, "
        "so the face-down 10 of hearts stays under it.",
        ("JH", "TH"),
    )


def test_the_cards_said_to_be_left_over_are_the_fewest_that_any_play_leaves():
    game, puzzle = game_for("tripeaks"), composed("tripeaks").puzzle

    def fewest(position, seen):
        if game.key(position) in seen:
            return 52
        seen.add(game.key(position))
        onward = (fewest(game.carry_out(position, play), seen) for play in game.plays(position))
        return min((cards_to_do(game.table) - cards_done(game.table, position), *onward))

    reached = (after(game, p, play) for p in puzzle.holding for play in allowed_plays(game, p))
    lost = [position for position in reached if puzzle.judge(game, position) is Status.LOST]
    counted = [position for position in lost if "left over" in why_lost(game, position).text]
    assert counted
    for position in counted:
        count = fewest(position, set())
        assert ("a card" if count == 1 else f" {count} cards") in why_lost(game, position).text


@pytest.mark.parametrize("kind", ["tripeaks", "freecell"])
def test_the_sequel_keeps_the_win_and_the_trap_loses(kind):
    game, puzzle = game_for(kind), composed(kind).puzzle
    positions = positions_along(game, puzzle.holding[0], [*puzzle.solution, *puzzle.sequel])
    assert solve(game, positions[-1], 600).verdict is Verdict.WINNABLE
    if trap := telling_trap(game, puzzle):
        assert trap.finding.theme.id == puzzle.theme
        lost = game.play(positions[trap.place], trap.move)
        assert solve(game, lost, 600).verdict is Verdict.UNWINNABLE


def test_a_mistake_gives_its_theme_to_its_puzzle():
    game = game_for("klondike")
    puzzle = from_mistake(game, None, set_up(game, TWO_JACKS), parse_move("JD-t4"), 600)
    assert puzzle.theme == "only-place"


def test_where_several_ways_win_any_solves_it_but_turning_the_stock():
    game = game_for("klondike")
    start = set_up(game, TWO_JACKS)
    puzzle = Prover(game, 600).choice_at(start)
    ends = (positions_along(game, start, [parse_move(m)]) for m in ("JH-t4", "redeal", "JD-t4"))
    assert [puzzle.judge(game, end) for _, end in ends] == ["won", "playing", "lost"]


@pytest.mark.long
@pytest.mark.parametrize("starter", all_starters(), ids=lambda each: f"{each.game.id}-{each.theme}")
def test_a_starter_has_one_way_to_win_and_its_theme(starter):
    game, theme, (position, move, _) = starter
    puzzle = from_mistake(game, None, position, move, 600)
    assert puzzle.theme == theme
    assert Prover(game, 600).puzzle_at(puzzle.holding[0], 4)


def test_spider_tells_face_down_cards_from_blocked_ones():
    game = game_for("spider")
    scene = open_scene(game, set_up(game, "t1: KS..JS / 4S 9S  t2: TS 8S..5S  t3: 3S..AS"))
    assert (scene.face_down, scene.dimmed["t1"]) == (["KS8", "QS8", "JS8"], 4)
