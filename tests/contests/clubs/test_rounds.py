import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from sqlalchemy import event, insert, update

from app import clock
from app.contests.clubs.presenting import present_club
from app.contests.clubs.rounds import turn_all_rounds
from app.db.after_restore import _distrust_secrets
from app.db.tables import club_deals, club_rounds, clubs, games, winnable_deals
from app.db.time_zones import choose_zone
from app.maintenance.rebuilding import rebuild
from app.play.stored import variant_columns
from app.rules.games import game_for
from tests.support.client import ok, refusal
from tests.support.clubs import (
    UNTIL_MONDAY,
    begin,
    moves_that_clear,
    new_member,
    open_club,
    table_of,
)
from tests.support.pages import text_of
from tests.support.site import hosting


def test_the_table_is_the_one_worked_out_by_hand_also_after_monday_and_a_rebuild(
    site, time, ann, club, member
):
    bo, cy, di, ed, _ = map(member, ("Bo", "Cy", "Di", "Ed", "Flo"))
    # Deal 1: Ann and Bo win alike, Cy needs a move more, and Di more time than Cy.
    ann.win(begin(ann, club))
    bo.win(begin(bo, club))
    cy.win(cy.play(begin(cy, club), "draw", "undo"))
    slow = di.play(begin(di, club), "draw", "undo")
    time.passes(5 * clock.SECOND)
    di.win(slow)
    # Deal 2: 21, 20 and 6 cards of 35, and 14 in a game that is left open.
    for player, cards in ((bo, 21), (cy, 20), (ann, 6)):
        player.play(begin(player, club, 2), *moves_that_clear(cards), "resign")
    left_open = ed.play(begin(ed, club, 2), *moves_that_clear(14))

    leaders = [(1, "Bo", 13 + 3), (2, "Ann", 13), (2, "Cy", 11 + 2), (4, "Di", 10)]
    assert table_of(ed.read(club)["round"]) == [*leaders, (5, "Ed", 0), (5, "Flo", 0)]
    assert "Yet to play: Flo" in text_of(ann, club)
    assert "Yet to play" not in text_of(bo, club)
    assert "You have 3 deals left to play. You are 2nd of 6, with 13 points." in text_of(cy, "/")

    time.passes(UNTIL_MONDAY)
    assert ed.try_move(left_open, "draw").is_client_error
    site.run(turn_all_rounds(site.database))
    assert ed.reload(left_open)["outcome"] == "time_out"
    after = ed.read(club)
    assert table_of(after["past"][0]) == [*leaders, (5, "Ed", 2), (6, "Flo", 0)]
    assert str(clock.moment(after["past"][0]["ends_at"])) == "2030-01-07 00:00:00+00:00"
    assert after["round"]["ends_at"] == after["past"][0]["ends_at"] + 7 * clock.DAY
    assert "Bo won, with 16 points." in text_of(ed, club)

    bo.play(begin(bo, club), *moves_that_clear(7), "resign")
    before = ed.read(club)
    assert table_of(before["round"])[0] == (1, "Bo", 1)
    with site.database.writing() as connection:
        assert rebuild(connection).corrected == 0
        connection.execute(update(games).values(score=999, millis=1, moves=1, position=""))
        rebuild(connection)
    assert ed.read(club) == before


def test_each_has_one_try_at_the_same_deal(ann, club, member):
    bo = member("Bo")
    with ThreadPoolExecutor() as threads:
        answers = list(threads.map(lambda p: p.post(f"{club}/deals/5"), (ann, bo, bo)))
    assert sorted(answer.status_code for answer in answers) == [200, 201, 201]
    hers, his, again = (answer.json() for answer in answers)
    assert (hers["piles"], his["id"]) == (his["piles"], again["id"])
    bo.play(his, "resign")
    assert ok(bo.post(f"{club}/deals/5"))["status"] == "lost"
    for number in (0, 6):
        refusal(bo.post(f"{club}/deals/{number}"), 404)


def test_deals_come_from_the_supply_at_the_clubs_level(site, ann):
    ann.register("Ann")
    club = open_club(ann, level="easy", games=[{"game": "klondike", "options": {"draw": 3}}])
    shelf = variant_columns(game_for("klondike", {"draw": "3"}))
    with site.database.writing() as connection:
        ready = [{"seed": "1", "level": "hard"}, {"seed": "2", "level": "easy"}]
        connection.execute(insert(winnable_deals), [shelf | deal for deal in ready])
    game = begin(ann, club)
    assert (game["level"], game["winnable"], game["options"]["draw"]) == ("easy", True, "3")
    assert [row.seed for row in site.rows(games)] == ["2"]


def test_a_club_that_nobody_plays_in_costs_no_solving_and_gains_no_rounds(
    site, time, ann, club, searches
):
    first = ann.read(club)["round"]["ends_at"]
    for _ in range(3):
        time.passes(7 * clock.DAY)
        site.run(turn_all_rounds(site.database))
    now = ann.read(club)
    assert (now["round"]["ends_at"], now["past"]) == (first + 21 * clock.DAY, [])
    assert (searches, {deal.seed for deal in site.rows(club_deals)}) == ([], {None})


@pytest.mark.sqlite_only
def test_a_round_whose_only_try_was_deleted_does_not_run_on_with_public_deals(
    time, ann, club, member
):
    bo = member("Bo")
    begin(bo, club)
    ok(bo.delete("/account"), 204)
    time.passes(UNTIL_MONDAY)
    game = begin(ann, club)
    assert ann.play(game, "draw", "resign")["seed"] is None


def test_the_organiser_ends_a_round_early_and_once(ann, club, member):
    bo = member("Bo")
    game = bo.play(begin(bo, club), *moves_that_clear(7))
    refusal(bo.post(f"{club}/rounds"), 403)
    for _ in range(2):
        after = ok(ann.post(f"{club}/rounds", json={"number": 1}))
    assert [table_of(round) for round in after["past"]] == [[(1, "Bo", 1), (2, "Ann", 0)]]
    assert ann.reload(game)["seed"]
    assert begin(bo, club)["id"] != game["id"]


def test_games_take_turns_and_a_change_spares_deals_that_were_begun(ann, club):
    def games_of(answer):
        return [deal["game"] for deal in ok(answer)["round"]["deals"]]

    begin(ann, club, 3)
    change = {"games": [{"game": "yukon"}, {"game": "spider"}, {"game": "cruel"}], "deals": 2}
    assert games_of(ann.patch(club, json=change)) == ["yukon", "spider", "golf"]
    assert games_of(ann.post(f"{club}/rounds")) == ["cruel", "yukon"]


def test_an_open_round_follows_the_site_into_another_time_zone(site, time, ann, club):
    game = begin(ann, club)
    in_utc = ann.read(club)["round"]["ends_at"]
    try:
        with site.database.writing() as connection:
            choose_zone(connection, "America/New_York")
        assert ann.read(club)["round"]["ends_at"] == in_utc + 5 * clock.HOUR
        time.passes(UNTIL_MONDAY + clock.HOUR)
        assert ann.play(game, "draw", "resign")["seed"] is None
        time.passes(4 * clock.HOUR)
        assert ann.read(club)["past"][0]["ends_at"] == in_utc + 5 * clock.HOUR
    finally:
        clock.use_zones([(0, "UTC")])


def test_a_restored_copy_forgets_seeds_that_nobody_was_dealt(site, ann, club):
    begin(ann, club)
    with site.database.writing() as connection:
        connection.execute(update(club_deals).filter_by(number=2).values(seed="2"))
        _distrust_secrets(connection)
    assert [deal.number for deal in site.rows(club_deals) if deal.seed] == [1]


def test_past_rounds_are_paged_and_add_no_query_to_the_page(site, ann, club):
    def queries():
        made, organiser = [], site.rows(clubs)[0].organiser_id
        with site.database.reading() as connection:
            event.listen(connection, "before_execute", lambda *call: made.append(call))
            present_club(connection, club.split("/")[2], organiser, "")
        return len(made)

    ok(ann.post(f"{club}/rounds"))
    after_one = queries()
    for _ in range(11):
        ok(ann.post(f"{club}/rounds"))
    assert queries() == after_one
    assert [round["number"] for round in ann.read(club)["past"]] == [*range(12, 2, -1)]
    assert [round["number"] for round in ann.read(club, before=3)["past"]] == [2, 1]
    assert "Earlier rounds" in text_of(ann, f"{club}/rounds")
    assert "Nobody scored." in text_of(ann, f"{club}/rounds/1")


@pytest.mark.postgres
def test_two_nodes_open_one_round_once_and_deal_it_alike(postgres_url, time):
    def all_at_once(request):
        start = threading.Barrier(len(players))

        def ask(player):
            start.wait()
            return request(player)

        with ThreadPoolExecutor(len(players)) as threads:
            return list(threads.map(ask, players))

    async def take(rules, **_):
        return str(next(seeds))

    seeds = iter(range(1, 100))
    with ExitStack() as stack:
        nodes = [stack.enter_context(hosting(postgres_url)) for _ in "ab"]
        for node in nodes:
            node.services.winnable.take = take
        ann = nodes[0].visitor()
        ann.register("Ann")
        club = open_club(ann)
        players = [new_member(nodes[n % 2], ann, club, f"Player {n}") for n in range(6)]
        for week in range(1, 5):
            dealt = all_at_once(lambda player: begin(player, club))
            assert all(game["piles"] == dealt[0]["piles"] for game in dealt)
            assert [row.number for row in nodes[0].rows(club_rounds)] == [*range(1, week + 1)]
            time.passes(7 * clock.DAY)
        seen = all_at_once(lambda player: player.read(club))
        assert {(each["round"]["number"], len(each["past"])) for each in seen} == {(5, 4)}
        assert len(nodes[0].rows(club_deals)) == 5 * 5
