"""The table in a daily deal, a challenge and a race."""

import re

from playwright.sync_api import expect

from tests.browser.pages.people import Person, race_game
from tests.support.browsing import PHONE, assert_accessible
from tests.support.table import Table


def open_table(page, game_id):
    page.goto(f"/games/{game_id}")
    return Table(page)


def give_up(table):
    table.button("Give up").click()
    table.page.get_by_role("dialog").get_by_role("button", name="Give up").click()


def test_a_daily_deal_has_no_help_and_no_second_try(page):
    table = open_table(page, page.request.post("/api/daily", data={"game": "golf"}).json()["id"])
    for action in ("hint", "verdict", "new", "restart"):
        expect(page.locator(f'[data-action="{action}"]')).to_have_count(0)
    table.send(["draw"])
    give_up(table)
    expect(page.get_by_role("link", name="See the daily")).to_have_attribute("href", "/daily")
    expect(page.get_by_role("dialog").get_by_text("Gave up")).to_be_visible()


def test_a_daily_deal_says_when_its_board_closes(new_page):
    page = new_page(timezone_id="Asia/Tokyo", locale="en-GB")
    game = page.request.post("/api/daily", data={"game": "golf"}).json()
    table = open_table(page, game["id"])
    expect(page.locator("#closing")).to_have_text("Today’s board closes at 09:00.")
    expect(page.locator("#confirm-resign")).to_contain_text("try it again")
    page.clock.set_fixed_time(game["board_closes_at"] / 1000 + 60)
    expect(page.locator("#confirm-resign")).not_to_contain_text("again")
    expect(page.locator("#closing")).to_contain_text("Win by 09:15 to keep your streak.")

    table.send(["draw", "resign"])
    retry = page.request.post("/api/daily", data={"game": "golf", "retry": True}).json()
    open_table(page, retry["id"])
    expect(page.locator("#closing")).to_have_text("Win by 09:15 to keep your streak.")
    page.clock.set_fixed_time(game["board_closes_at"] / 1000 + 2 * 24 * 3600)
    expect(page.locator("#closing")).to_contain_text("This deal’s day is over.")


def test_a_challenge_shows_the_senders_score_at_the_same_time(page, new_page):
    sent = Table.deal(new_page(), "golf", "52")
    sent.send(["draw", "3D-w", "2S-w", "resign"])
    challenge = sent.page.request.post(f"/api/games/{sent.id}/challenge").json()
    game = page.request.post(f"/api/challenges/{challenge['id']}/accept").json()
    table = open_table(page, game["id"])
    expect(page.locator("#rivals bdi")).to_have_text(challenge["sender"]["name"])
    expect(page.locator("#rivals b")).to_have_text("0")
    table.play("draw")
    expect(page.locator("#rivals b")).to_have_text("2")
    give_up(table)
    link = page.get_by_role("link", name="Compare results")
    expect(link).to_have_attribute("href", f"/challenges/{challenge['id']}")


def test_a_race_shows_rivals_and_ends_when_one_wins(new_page, server):
    page, rival = new_page(PHONE), Person(server)
    race_id = page.request.post("/api/races", data={"game": "golf"}).json()["id"]
    race = f"/api/races/{race_id}"
    rival.post(f"{race}/join")
    page.request.post(f"{race}/start")
    rivals_game = race_game(rival, race)
    table = open_table(page, page.request.get(race).json()["game_id"])
    expect(page.locator("#contest-note")).to_have_text(re.compile(r"\d:\d\d left"))
    expect(table.button("Pause")).to_have_count(0)
    assert_accessible(page)

    # A move from the player's other device comes by way of the race's stream.
    table.send(["draw"])
    table.assert_agrees(1)

    line = rival.line(rivals_game)
    rivals_game = rival.play(rivals_game, line[:11])
    expect(page.locator("#rivals b")).to_have_text(str(rivals_game["score"]))
    rival.play(rivals_game, line[11:])
    expect(page.get_by_role("dialog")).to_contain_text("You took place 2 of 2.")
    expect(page.get_by_role("dialog").get_by_text("Race over")).to_be_visible()
    expect(page.get_by_role("link", name="See the race")).to_have_attribute("href", race[4:])


def test_a_racer_who_waits_at_a_solo_table_is_told_of_the_start(new_page):
    page, host = new_page(PHONE), new_page().request
    race = f"/api/races/{host.post('/api/races', data={'game': 'golf'}).json()['id']}"
    page.request.post(f"{race}/join")
    table = Table.deal(page, "klondike", "2")
    strip = page.get_by_role("complementary", name="Your race")
    expect(strip.get_by_role("link")).to_have_text("Back to the room")
    board = table.box("#board")
    host.post(f"{race}/start")
    expect(strip.get_by_role("status")).to_have_text("Your Golf race has started!")
    assert table.box("#board") == board
    strip.get_by_role("link", name="To your table").click()
    page.wait_for_selector("#rivals li")
    assert Table(page).id == page.request.get(race).json()["game_id"]
    expect(strip).to_have_count(0)
