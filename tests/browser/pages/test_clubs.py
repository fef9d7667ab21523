import pytest
from playwright.sync_api import expect

from tests.browser.pages.checks import assert_fits, assert_sound
from tests.browser.pages.people import Person
from tests.support.browsing import PHONE
from tests.support.clubs import UNTIL_MONDAY, moves_that_clear
from tests.support.site import hosting
from tests.support.table import Table
from tests.support.wins import known_win


@pytest.fixture
def server(sqlite_url, time):
    """In this process, so that its clock can be moved."""
    with hosting(sqlite_url) as site:
        yield site


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def table_on(page):
    rows = page.locator(".club-table tbody tr").all_inner_texts()
    return [" ".join(row.replace("(you)", "").split()) for row in rows]


@pytest.mark.long
def test_an_organiser_and_three_guests_play_a_round_that_turns_at_midnight(server, new_page, time):
    def play(page, number, moves, by_touch=3):
        page.request.patch("/api/settings", data={"introduced": ["golf"]})
        page.goto(club)
        press(page, f"Play Deal {number}")
        table = Table(page)
        table.send(moves[:-by_touch])
        table.play_all(moves[-by_touch:], "touch")
        return table

    ann = Person(server, "Ann").use(new_page(PHONE))
    ann.goto("/clubs")
    ann.get_by_label("The club’s name").fill("Sunday lunch")
    press(ann, "Remove this game")
    press(ann, "Add a game")
    ann.get_by_label("Game", exact=True).select_option("golf")
    press(ann, "Add")
    ann.get_by_role("radio", name="2", exact=True).check()
    press(ann, "Open the club")
    link = ann.get_by_label("Link to share").input_value()
    club = ann.url.removesuffix("/organise")
    bo, cy, di = guests = [new_page(PHONE) for _ in range(3)]
    for page, nickname in zip(guests, ("Bo", "Cy", "Di"), strict=True):
        page.goto(link)
        page.get_by_label("Your nickname").fill(nickname)
        press(page, "Join the club")
        expect(page.get_by_text(f"You play as {nickname}.")).to_be_visible()

    win = known_win("golf")[1]
    server.keep_winnable_ready("golf")
    play(bo, 1, win).assert_won()
    play(ann, 1, ["draw", "undo", *win]).assert_won()
    play(cy, 1, moves_that_clear(21)).send(["resign"])
    press(cy, "Back to the club", "link")
    expect(cy.get_by_text("Not won · 3 points")).to_be_visible()
    ann.goto(club)
    expect(ann.locator("#yet-to-play")).to_have_text("Yet to play: Di")
    assert table_on(ann) == ["1 Bo 13 · 13", "2 Ann 12 · 12", "3 Cy 3 · 3", "4 Di · · 0"]

    time.passes(UNTIL_MONDAY - 60_000)
    server.keep_winnable_ready("golf")
    play(cy, 2, moves_that_clear(7))
    play(di, 2, moves_that_clear(21))
    play(di, 1, moves_that_clear(7))
    time.passes(60_000)
    expect(di.get_by_role("link", name="Back to the club")).to_be_visible()
    press(di, "Back to the club", "link")
    expect(di.get_by_role("heading", name="Round 2")).to_be_visible()
    press(di, "Round 1", "link")
    expect(di.get_by_text("Bo won, with 13 points.")).to_be_visible()
    assert table_on(di) == ["1 Bo 13 · 13", "2 Ann 12 · 12", "3 Cy 3 1 4", "3 Di 1 3 4"]
    assert_sound(di)
    press(di, "13 points: watch Bo play deal 1", "link")
    expect(di.get_by_role("heading", level=1)).to_contain_text("Golf")


def test_a_class_gets_printed_cards_and_a_tablet_switches_in_two_taps(server, new_page):
    teacher = Person(server, "Ms Hart")
    club = teacher.post("/api/clubs", name="5B", games=[{"game": "golf"}], deals=7)
    page = teacher.use(new_page())
    page.goto(f"/clubs/{club['id']}/organise")
    page.get_by_label("Names, one on each line").fill(f"Ada\n{'W' * 32}")
    press(page, "Make the cards")
    codes = page.locator("#card-list .typed")
    expect(codes).to_have_count(2)
    codes = [code.replace(" ", "") for code in codes.all_inner_texts()]
    page.emulate_media(media="print")
    expect(page.locator("#main")).to_be_hidden()
    expect(page.locator("#card-list").get_by_text("Ada", exact=True)).to_be_visible()
    page.emulate_media(media="screen")
    press(page, "Done")
    expect(page.locator(".member")).to_have_count(3)
    assert_sound(page)
    press(page, "To the deals and the table", "link")
    press(page, "End the round now")
    page.get_by_role("dialog").get_by_role("button", name="End the round now").click()
    expect(page.get_by_text("Nobody scored.")).to_be_visible()

    tablet = new_page(PHONE)
    for code in codes:
        tablet.goto(f"/card#{code}")
        press(tablet, "Sign in")
        expect(tablet.get_by_text("You play as")).to_be_visible()
    assert_fits(tablet)
    press(tablet, "Switch player")
    press(tablet, "Ada")
    expect(tablet.get_by_text("You play as Ada.")).to_be_visible()
    expect(tablet.locator("#who summary")).to_contain_text("Ada")
    assert_sound(tablet)

    tablet.goto("/account")
    form = tablet.get_by_role("form", name="Create an account")
    for label, text in (("Name", "Ada L"), ("Password", "long enough"), ("your card", codes[0])):
        form.get_by_label(label).first.fill(text)
    press(tablet, "Create account")
    expect(tablet.get_by_role("dialog")).to_contain_text("recovery code")
