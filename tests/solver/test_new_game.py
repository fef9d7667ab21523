"""A game needs nothing but its declaration."""

from itertools import accumulate

from app.rules.building import ALTERNATE
from app.rules.game import Game
from app.rules.packs import TWO_PACKS
from app.rules.piles import Role
from app.rules.sources import TOP_CARD, Runs
from app.rules.stocks import ToColumns
from app.rules.table import Piles, Rows, Table, suit_foundations
from app.rules.targets import Column
from app.solver.choice import ENGINE, module_for
from app.solver.hints import hint
from app.solver.outcome import Verdict
from app.solver.review import review_line
from app.solver.search import solve
from tests.solver.endgames import PATIENT


class NineColumns(Game):
    id = "nine-columns"
    name = "Nine Columns"

    def declare(self):
        columns = Piles(Role.TABLEAU, 9, Runs(ALTERNATE), Column(ALTERNATE))
        return Table(
            pack=TWO_PACKS,
            piles=(Piles(Role.STOCK), suit_foundations(TWO_PACKS, gives=TOP_CARD), columns),
            deal=(Rows(Role.TABLEAU, 3, face_down=2),),
            stock=ToColumns(columns.names),
        )


def test_a_game_that_we_do_not_ship_is_dealt_solved_hinted_and_reviewed():
    game = NineColumns({})
    start = game.start("1")
    assert (start.size("s"), start.unseen_count()) == (77, 95)

    assert module_for(game) == ENGINE
    found = solve(game, start, PATIENT, 500_000)
    won = list(accumulate(found.moves, game.play, initial=start))
    assert game.is_won(won[-1])

    line, plan = [start], ()
    for _ in range(6):
        move, reason, plan, *_ = hint(game, line, plan)
        assert reason
        line.append(game.play(line[-1], move))
    assert line[-1].unseen_count() < start.unseen_count()

    review = review_line(game, won[:-30], PATIENT)
    assert set(review.verdicts) == {Verdict.WINNABLE}
    assert game.is_won(list(accumulate(review.winning_line, game.play, initial=won[-31]))[-1])
