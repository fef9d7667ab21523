"""Race now, the result, and sharing it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages.checks import assert_fits, assert_sound
from tests.browser.pages.people import Person, keep_ready
from tests.support.browsing import PHONE, assert_accessible
from tests.support.server import wait_for
from tests.support.table import Table
from tests.support.wins import known_win

SHARE_SHEET = "navigator.share = async ({ text }) => void (window.shared = text)"


@pytest.fixture(scope="module")
def server(new_server):
    """Which deal is ready next, and who waits for a race, is the same for the whole site."""
    return new_server


@pytest.mark.long
def test_two_meet_and_are_rated_while_one_alone_races_a_bot(new_page, server):
    people = [Person(server, name) for name in ("Quick Ada", "Quick Ben")]
    ada, ben = (person.use(new_page()) for person in people)
    alone = new_page(PHONE)
    for page, game in ((ada, "golf"), (ben, "golf"), (alone, "tripeaks")):
        page.goto("/races")
        page.get_by_label("What to play").select_option(game)
    for game in ("golf", "tripeaks"):
        keep_ready(server, game)
    for page in (ada, ben, alone):
        page.get_by_role("button", name="Race now").click()

    table = Table(alone)
    expect(alone.locator("#rivals bdi")).to_have_text(["You", "Bot: Beginner"])
    expect(alone.locator("#contest-note")).to_contain_text("You trail")
    assert_fits(alone)
    table.send(known_win("tripeaks")[1])
    expect(alone.get_by_role("dialog")).to_contain_text("You won the race.")
    expect(alone.get_by_role("button", name="Race again")).to_be_visible()
    alone.get_by_role("link", name="See the race").click()
    expect(alone.locator(".racers li").last).to_contain_text("Bot")

    Table(ben)
    Table(ada).send(known_win("golf")[1])
    expect(ada.locator("#earned")).to_contain_text(re.compile(r"Rating 15\d\d \(\+\d+\), after"))
    expect(ben.locator("#earned")).to_contain_text(re.compile(r"Rating 14\d\d .*could be won"))
    ben.get_by_role("link", name="See the race").click()
    ben.get_by_role("link", name="Quick Ada", exact=True).click()
    expect(ben.get_by_role("region", name="Ratings")).to_contain_text(re.compile(r"Golf\s*15\d\d"))
    assert_sound(ben)


def test_a_leader_outlasts_a_rival_who_waits_for_a_rematch_that_nobody_wins(new_page, server):
    people = [Person(server, name) for name in ("Cleo", "Dov")]
    cleo, dov = (person.use(new_page(PHONE)) for person in people)
    race = f"/races/{people[0].post('/api/races', game='golf')['id']}"
    people[1].post(f"/api{race}/join")

    def start(host):
        keep_ready(server, "golf")
        host.get_by_role("button", name="Start the race").click()
        return Table(cleo), Table(dov)

    for page in (cleo, dov):
        page.goto(race)
    leader, rival = start(cleo)
    leader.send(["draw", "3D-w"])
    rival.send(["resign"])
    expect(cleo.locator("#play-on")).to_be_visible()
    expect(dov.get_by_role("dialog")).to_contain_text("Cleo won the race. You took place 2 of 2.")
    rival.button("Rematch").click()
    expect(cleo.get_by_text("A rematch is waiting.")).to_be_visible()
    leader.play("2S-w")
    leader.button("Stop").first.click()
    expect(cleo.get_by_role("dialog", name="You won!")).to_contain_text("Dov is waiting")
    expect(cleo.get_by_role("dialog").get_by_text("Gave up")).to_be_hidden()
    assert_accessible(cleo)
    leader.button("Join the rematch").click()

    leader, rival = start(dov)
    leader.send(["draw", "3D-w", "resign"])
    expect(dov.get_by_text("To win, get ahead or play to the end.")).to_be_visible()
    rival.send(["resign"])
    expect(cleo.get_by_role("dialog")).to_contain_text(re.compile("Nobody won.*not rated", re.S))


def test_a_win_says_what_it_earned_and_a_stranger_plays_its_link(new_page, server, guest):
    page, stranger = guest.use(new_page(PHONE)), new_page()
    page.add_init_script(SHARE_SHEET)
    keep_ready(server, "golf")
    page.goto(f"/games/{guest.deal(winnable=True)['id']}")
    table = Table(page)
    dealt = table.shown()
    table.send(known_win("golf")[1])
    expect(page.locator("#earned")).to_contain_text(re.compile("first win.*place by score"))
    with page.expect_response(lambda answer: answer.request.method == "POST"):
        page.get_by_role("button", name="Share").click()
    text = wait_for(lambda: page.evaluate("window.shared"))
    assert "Won · score 37" in text

    stranger.goto(text.split()[-1])
    stranger.get_by_role("button", name="Accept the challenge").click()
    theirs = Table(stranger)
    assert theirs.shown() == dealt
    theirs.send(["draw", "resign"])
    expect(stranger.locator("#earned")).to_contain_text("This deal could be won.")
    stranger.get_by_role("link", name="Review", exact=True).click()
    expect(stranger.get_by_role("region", name="Review")).to_be_visible()


def test_the_result_stands_when_what_it_earned_cannot_be_fetched(new_page, guest):
    page = guest.use(new_page(tolerate="ERR_FAILED"))
    page.route("**/result", lambda route: route.abort())
    with page.expect_request("**/result"):
        page.goto(f"/games/{guest.lose(guest.deal())['id']}")
    expect(page.get_by_role("dialog").get_by_role("button", name="New deal")).to_be_visible()
    expect(page.locator("#earned, #share").filter(visible=True)).to_have_count(0)
