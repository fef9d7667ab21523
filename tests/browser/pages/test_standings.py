"""Boards and statistics, on a server where no other module's players can take the places."""

import pytest
from playwright.sync_api import expect

from app.standings.reading import PAGE_SIZE
from tests.browser.pages.checks import assert_fits
from tests.browser.pages.people import Person
from tests.support.browsing import PHONE

VARIANT = {"game": "canfield", "options": {"draw": "1", "start": "all", "reserve": "free"}}


@pytest.fixture(scope="module")
def server(new_server):
    return new_server


def test_a_board_is_filtered_and_paged_and_always_shows_the_viewer(page, server, guest):
    for _ in range(PAGE_SIZE):
        other = Person(server)
        other.play(other.deal(**VARIANT), ["draw", "resign"])
    # With the same score, more moves rank lower.
    guest.play(guest.deal(**VARIANT), ["draw", "undo", "draw", "resign"])
    guest.use(page).goto("/leaderboard?period=week")
    page.get_by_label("Game", exact=True).select_option("canfield")
    expect(page).to_have_title("Canfield leaderboard · Patience")
    page.get_by_text("More choices").click()
    for name, value in VARIANT["options"].items():
        page.locator(f"#option-{name}").select_option(f"{name}:{value}")
        page.wait_for_url(lambda url, chosen=value: f"%3A{chosen}" in url)
    expect(page.get_by_role("radio", name="This week")).to_be_checked()
    rows, mine = page.locator(".board tbody tr"), page.locator(".board .mine")
    expect(rows).to_have_count(PAGE_SIZE + 1)
    expect(mine.locator(".rank")).to_have_text(str(PAGE_SIZE + 1))
    page.get_by_role("link", name="Next").click()
    expect(rows).to_have_count(1)
    expect(mine).to_contain_text(guest.name)
    page.get_by_text("More choices").click()
    page.get_by_label("No undo or hints").check()
    expect(rows).to_have_count(PAGE_SIZE)
    expect(page.get_by_text("You are not on this board yet")).to_be_visible()
    page.get_by_role("radio", name="Today").check()
    expect(page.locator(".lead")).to_contain_text("Today · Draw: One card")
    expect(rows).to_have_count(PAGE_SIZE)
    page.get_by_label("Game", exact=True).select_option("golf")
    expect(page).to_have_title("Golf leaderboard · Patience")
    expect(page.get_by_label("No undo or hints")).to_be_checked()


def test_statistics_count_ranked_games_and_chart_them(page, guest):
    won = guest.win(guest.deal(winnable=True))
    guest.lose(guest.deal())
    guest.lose(guest.deal("tripeaks"))
    guest.lose(guest.deal(seed="52"))
    guest.use(page).goto("/stats")
    values = page.locator(".figures .value")
    expect(values).to_have_text(["4", "1", "25%", "1"])
    page.get_by_role("link", name="Golf").click()
    expect(values).to_have_count(11)
    shown = values.all_inner_texts()
    assert shown[:9] == ["3", "1", "33%", "1", "2", "1", "50%", "0", str(won["score"])]
    assert shown[10] == str(won["moves"])
    for _ in range(8):
        guest.lose(guest.deal())
    page.reload()
    expect(page.get_by_role("img", name="It ends at 10%").locator("circle")).to_have_count(10)
    page.get_by_text("as a table").click()
    rates = page.locator("details tbody td:last-child").all_inner_texts()
    assert (rates[:2], rates[-1]) == (["100%", "50%"], "10%")


def test_the_longest_name_fits_a_phone_also_for_its_owner(new_page, server):
    wide = Person(server, "M" * 32)
    # The overview shows only leaders, so this is a game that the other tests do not win.
    wide.win(wide.deal("tripeaks", winnable=True))
    page = wide.use(new_page(PHONE))
    for query in ("", "&by=win_rate", "&game=tripeaks"):
        page.goto(f"/leaderboard?winnable=true{query}")
        expect(page.locator("main .mine")).to_contain_text(wide.name)
        assert_fits(page)
