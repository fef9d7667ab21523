import time
from contextlib import closing
from urllib.parse import urlsplit

from playwright.sync_api import expect
from sqlalchemy import update

from app.contests.races.room import HOST_AWAY
from app.db.database import Database
from app.db.tables import racers
from tests.browser.pages.people import Person, open_race, race_game
from tests.support.browsing import PHONE
from tests.support.table import Table
from tests.support.wins import winning_moves


def test_three_race_one_reloads_and_a_fourth_watches(new_page, server, guest):
    host, second, watcher = guest.use(new_page()), new_page(PHONE), new_page()
    # The time left must not depend on the device's own clock.
    watcher.clock.set_system_time(time.time() + 3600)
    host.goto("/races")
    host.get_by_label("Game", exact=True).select_option("golf")
    host.get_by_role("radio", name="Queen on King").check()
    host.get_by_role("radio", name="5", exact=True).check()
    host.get_by_role("button", name="Open the room").click()
    link = host.get_by_label("Link to share").input_value()
    expect(host.get_by_role("button", name="Start the race")).to_have_count(0)
    watcher.goto(link)
    second.goto(link)
    second.get_by_role("button", name="Join the race").click()
    expect(second.get_by_role("button", name="Leave")).to_be_visible()
    second.request.patch("/api/settings", data={"introduced": ["golf"]})
    race, third = f"/api{urlsplit(link).path}", Person(server)
    third.post(f"{race}/join")
    expect(host.get_by_role("heading", name="3 of 8 seats taken")).to_be_visible()
    expect(second.get_by_role("button", name="Start the race")).to_have_count(0)
    host.get_by_role("button", name="Start the race").click()

    tables = [Table(page) for page in (host, second)]
    assert tables[0].shown() == tables[1].shown() == race_game(third, race)["piles"]
    moves = winning_moves("golf", server.seed_of(tables[0].id), {"wrap": "queens"})
    half = len(moves) // 2
    tables[0].play(moves[0])
    tables[1].play(moves[0], by="touch")
    tables[1].send(moves[1:half])
    scores = [*(table.stored()["score"] for table in tables), 0]
    expect(watcher.locator(".racers .score")).to_have_text([f"Score {n}" for n in scores])
    assert watcher.locator("#time-left").inner_text()[0] in "1234"

    second.reload()
    Table(second).assert_agrees(half)
    host.locator(f'a[href="{urlsplit(link).path}"]').first.click()
    expect(host.locator(".racers .score")).to_have_count(3)
    second.goto(link)
    winner = Table(second)
    assert winner.id == tables[1].id
    winner.send(moves[half:-1])
    expect(host.locator(".racers small").nth(1)).to_contain_text(f"{len(moves) - 1} moves")
    expect(host.get_by_role("link", name="To your table")).to_be_visible()
    winner.play(moves[-1], by="swipe")
    name = second.request.get("/api/account").json()["name"]
    expect(watcher.get_by_role("heading", name=f"{name} wins")).to_be_visible()
    expect(watcher.locator(".racers li").first).to_contain_text(name)
    expect(watcher.get_by_role("link", name="Replays side by side")).to_be_visible()

    second.goto(link)
    expect(second.get_by_role("heading", name="You win!")).to_be_visible()
    host.get_by_role("button", name="Rematch").click()
    second.get_by_role("button", name="Join the rematch").click()
    expect(host.get_by_role("heading", name="2 of 8 seats taken")).to_be_visible()
    second.goto("/races")
    expect(second.get_by_text("1st of 3")).to_be_visible()


def test_the_host_form_sends_only_the_chosen_games_options(page):
    page.goto("/races?game=canfield")
    expect(page.get_by_role("radio", name="Three cards")).to_be_checked()
    page.get_by_label("Game", exact=True).select_option("klondike")
    expect(page.get_by_role("button", name="Draw 1", pressed=True)).to_be_visible()
    page.get_by_role("button", name="Vegas").click()
    page.get_by_role("button", name="Open the room").click()
    expect(page.locator(".lead")).to_contain_text("Vegas · Time limit 10 minutes")


def test_a_racer_keeps_saying_that_they_are_there_until_they_leave(page, server, guest):
    host = Person(server)
    race = open_race(host, guest)
    page.clock.install()
    with page.expect_response("**/join"):
        guest.use(page).goto(race.removeprefix("/api"))
    with page.expect_response("**/join"):
        page.clock.fast_forward(15_000)
    host.post(f"{race}/leave")
    expect(page.locator(".racers .mine")).to_contain_text("Host")
    host.post(f"{race}/join")
    expect(page.get_by_role("button", name="Start the race")).to_be_visible()
    page.get_by_role("button", name="Leave").click()
    page.wait_for_url("/races")
    assert [racer["name"] for racer in host.get(race)["players"]] == [host.name]


def test_a_failed_leave_and_a_look_at_the_rules_do_not_lose_the_race(new_page, server, guest):
    host = Person(server)
    race = open_race(host, guest)
    page = guest.use(new_page(PHONE, tolerate="ERR_FAILED"))
    page.goto(race.removeprefix("/api"))
    page.route("**/leave", lambda route: route.abort())
    page.get_by_role("button", name="Leave").click()
    expect(page.locator("#notice")).not_to_be_empty()
    Person(server).post(f"{race}/join")
    expect(page.get_by_role("heading", name="3 of 8 seats taken")).to_be_visible()

    with page.expect_response("**/join"):
        page.locator(".lead").get_by_role("link", name="Rules").click()
    strip = page.get_by_role("complementary", name="Your race")
    expect(strip.get_by_role("link")).to_have_text("Back to the room")
    page.mouse.wheel(0, 2000)
    host.post(f"{race}/start")
    expect(strip.get_by_role("status")).to_have_text("Your Golf race has started!")
    expect(strip).to_be_in_viewport()
    strip.get_by_role("link", name="To your table").click()
    assert Table(page).id == guest.get(race)["game_id"]


def test_a_nickname_outlasts_a_redraw_and_the_host_removes_for_good(new_page, server, guest):
    absent = Person(server)
    race = open_race(guest, absent)
    with closing(Database(server.database)) as database, database.writing() as connection:
        seat = update(racers).filter_by(race_id=race.rpartition("/")[2], seat=1)
        connection.execute(seat.values(seen_at=racers.c.seen_at - HOST_AWAY))
    host, visitor = guest.use(new_page()), new_page(PHONE)
    for page in (host, visitor):
        page.goto(race.removeprefix("/api"))
    expect(host.locator(".racers li").nth(1)).to_contain_text("Away")
    visitor.get_by_label("Nickname").fill("Gran")
    Person(server).post(f"{race}/join")
    expect(visitor.get_by_role("heading", name="3 of 8 seats taken")).to_be_visible()
    visitor.get_by_role("button", name="Join the race").click()
    expect(visitor.get_by_role("button", name="Leave")).to_be_visible()
    host.get_by_role("button", name="Remove Gran").click()
    host.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(visitor.get_by_text("The host has removed you from this room.")).to_be_visible()


def test_a_friend_accepts_a_challenge_and_both_see_the_results(new_page, guest):
    challenge = guest.post(f"/api/games/{guest.lose(guest.deal(seed='52'))['id']}/challenge")
    sender, friend = guest.use(new_page()), new_page(PHONE)
    sender.clock.install()
    sender.goto(challenge["url"])
    friend.goto(sender.get_by_label("Link to share").input_value())
    expect(friend.locator("h1")).to_have_text(f"{guest.name} challenges you")
    friend.get_by_label("Nickname").fill("Gran")
    friend.get_by_role("button", name="Accept the challenge").click()
    accepted = Table(friend).id
    friend.goto(challenge["url"])
    friend.get_by_role("link", name="Continue", exact=True).click()
    table = Table(friend)
    assert table.id == accepted
    table.send(winning_moves("golf", "52"))

    friend.goto(challenge["url"])
    expect(friend.locator("h1")).to_have_text("You did better!")
    expect(friend.locator(".versus .tag:not(.you)")).to_have_text(["Won", "Gave up"])
    sender.clock.fast_forward(20_000)
    expect(sender.locator("#answers tbody tr")).to_contain_text(["Gran", guest.name])
