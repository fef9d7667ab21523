"""What stands between a page and the server: proxies, and the sign-in pages of hotels."""

from playwright.sync_api import expect

from tests.browser.pages.people import Person, open_race
from tests.support.table import Table

HOTEL = {"status": 200, "body": '<main id="main">Welcome to the hotel</main>'}
PROXY = {"status": 502, "body": "<h1>Bad Gateway</h1>"}
# The stream is open, and nothing more comes out of it.
MUFFLED = """
const Real = EventSource;
window.streams = [];
window.EventSource = class extends Real {
  constructor(path) {
    super(path);
    streams.push(this);
    for (const type of ["message", "heartbeat"]) {
      super.addEventListener(type, (event) => {
        if (window.isMuffled) event.stopImmediatePropagation();
        else window.lastHeard = type;
      });
    }
  }
};
"""


def answering(answer):
    return lambda route: route.fulfill(content_type="text/html", **answer)


def test_an_answer_that_is_not_our_page_changes_nothing(new_page, server, guest):
    page = guest.use(new_page(tolerate="status of 502"))
    for answer in (HOTEL, PROXY):
        page.goto("/daily")
        month = page.locator("#month").inner_text()
        page.route("**/daily?*", answering(answer), times=1)
        page.get_by_role("link", name="Month before").click()
        expect(page.locator("#notice")).to_contain_text("cannot be reached")
        assert (page.locator("#month").inner_text(), page.url) == (month, f"{server.url}/daily")
    page.get_by_role("link", name="Month before").click()
    expect(page.locator("#month")).not_to_have_text(month)

    race, rival = open_race(guest), Person(server)
    room = server.url + race.removeprefix("/api")
    page.goto(room)
    page.route(room, answering(PROXY))
    rival.post(f"{race}/join")
    expect(page.locator("#notice")).to_contain_text("cannot be reached")
    expect(page.get_by_label("Link to share")).to_be_visible()
    page.unroute(room)
    expect(page.locator("#main")).to_contain_text(rival.name)


def test_a_silent_stream_is_opened_anew_and_the_race_starts_without_it(new_page, server, guest):
    page, host = guest.use(new_page()), Person(server)
    page.add_init_script(MUFFLED)
    page.clock.install()
    race = open_race(host, guest)
    page.goto(race.removeprefix("/api"))
    page.wait_for_function("() => window.lastHeard === 'heartbeat'")
    page.evaluate("window.isMuffled = true")
    page.clock.fast_forward(7000)
    page.wait_for_function("() => streams.length > 1")
    assert page.evaluate("streams[0].readyState === EventSource.CLOSED")
    host.post(f"{race}/start")
    assert Table(page).id == guest.get(race)["game_id"]
