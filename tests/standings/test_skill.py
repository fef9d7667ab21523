import json
from runpy import run_path

import pytest
from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext
from sqlalchemy import select, update

from app.accounts.deletion import NAMELESS
from app.db.tables import games, hints, players, reviews
from app.resources import resource_folder
from tests.support.client import ok
from tests.support.reviewing import review_of
from tests.support.wins import known_win

SEED, WIN = known_win("golf")[:2]


def change(site, statement):
    with site.database.writing() as connection:
        connection.execute(statement)


def number_of(game):
    return select(games.c.number).filter_by(id=game["id"]).scalar_subquery()


def correct_stored_rows(site):
    migration = run_path(str(resource_folder("migrations") / "versions" / "0014_first_tries.py"))
    with site.database.writing() as c, Operations.context(MigrationContext.configure(c)):
        migration["correct_rows"]()


def test_only_first_tries_count(site, ann, bob, time):
    def lose(game):
        return ann.play(game, "draw", "draw", "resign")

    ann.deal("golf", seed=1)
    first = lose(ann.deal("golf", seed=1))
    lose(ann.deal("golf", seed=1))
    lose(ok(ann.ask(first, "restart"), 201))
    ok(ann.post("/records", content=f"Game: golf\nSeed: {SEED}\n{' '.join(WIN)}"), 201)
    lose(ok(ann.post("/records", content="Game: golf\nSeed: 2\ndraw"), 201))
    his = bob.play(bob.deal("golf"), "draw", "resign")
    for version in (0, 1):
        lose(ok(ann.ask(his, "restart", version=version), 201))
    branch = lose(ann.deal("golf", seed=3))
    change(site, update(games).filter_by(id=branch["id"]).values(branch_of=first["id"]))
    ann.play(ann.deal("golf"), "resign")
    other = lose(ann.deal("tripeaks", seed=1))
    finished = select(games.c.number, 0, 1, 0.25, 1).where(games.c.finished_at.is_not(None))
    columns = ["game_number", "claimed_at", "progress", "chance", "mistakes"]
    change(site, reviews.insert().from_select(columns, finished))

    assert ann.read("/stats")["skill"] == {
        "reviewed": 2,
        "reviewed_won": 0,
        "expected_wins": 0.5,
        "mistakes_per_game": 1,
        "chosen_moves": 4,
        "mistakes_per_100_moves": 50,
    }
    charted = ann.get(f"{site.url}/stats").text.partition("skill-figures")[2]
    assert {row.id for row in site.rows(games) if row.id in charted} == {first["id"], other["id"]}


@pytest.mark.sqlite_only
def test_hinted_moves_are_not_the_players_in_new_reviews_or_stored_ones(site, ann, bob):
    def win(player, hinted):
        """A hint that was undone, one that was not taken, and then so many that were."""
        game = player.play(player.deal("golf", seed=SEED), "draw", "undo", *WIN)
        given = [(0, "draw"), (2, "AS-w"), *((at + 2, WIN[at]) for at in range(1, hinted + 1))]
        for ordinal, (version, move) in enumerate(given, start=1):
            hint = {"ordinal": ordinal, "version": version, "move": move, "reason": "", "plan": ""}
            change(site, hints.insert().values(game_number=number_of(game), at=0, **hint))
        change(site, update(games).filter_by(id=game["id"]).values(hints=len(given)))
        return game

    moves = len(WIN)
    played = {ann: win(ann, moves - 1), bob: win(bob, 3)}
    found = [review_of(player, game) for player, game in played.items()]
    shown = played[ann]["moves"]
    assert found[0]["summary"] == f"Won, with help. Hints chose {moves - 1} of its {shown} moves."
    assert found[1]["summary"].endswith(f". Hints chose 3 of its {shown} moves.")
    skills = [player.read("/stats")["skill"] for player in played]
    assert [(s["reviewed_won"], s["chosen_moves"]) for s in skills] == [(0, 0), (1, moves - 3)]

    for row in site.rows(reviews):
        old = json.loads(row.result)
        del old["hinted_moves"]
        stored = update(reviews).filter_by(game_number=row.game_number)
        change(site, stored.values(result=json.dumps(old), hinted_moves=0))
    correct_stored_rows(site)
    assert [review_of(player, game) for player, game in played.items()] == found
    assert [player.read("/stats")["skill"] for player in played] == skills


def test_an_upgrade_marks_copies_and_clears_what_deleted_players_left(site, ann, bob, time):
    ann.play(ann.deal("golf", seed=1), "draw")
    ok(bob.post("/records", content="Game: golf\nSeed: 2\ndraw"), 201)
    change(site, update(games).values(copied=False))
    columns = ["game_number", "claimed_at", "progress"]
    change(site, reviews.insert().from_select(columns, select(games.c.number, 0, 1)))
    for player_id, key in ((1, "deleted player"), (2, " stand-in")):
        change(site, update(players).filter_by(id=player_id).values(name=NAMELESS, name_key=key))
    correct_stored_rows(site)
    assert [row.copied for row in site.rows(games)] == [False, True]
    assert [row.game_number for row in site.rows(reviews)] == [1]
