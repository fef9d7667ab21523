"""Into a game, and out of it."""

import re

from playwright.sync_api import expect

from tests.browser.table.lines import dead_end, won_until
from tests.support.server import wait_for
from tests.support.table import Table, card, pile


def next_table(table):
    table.page.wait_for_url(lambda url: table.id not in url)
    return Table(table.page)


def test_a_link_deals_without_a_click_and_leaves_no_page_to_go_back_to(page):
    page.goto("/healthz")
    page.goto("/play/klondike?seed=617&option=draw:3&option=scoring:vegas")
    game = Table(page).stored()
    assert (game["seed"], game["score"] < 0, game["options"]["draw"]) == ("617", True, "3")
    page.go_back()
    assert page.url.endswith("/healthz")


def test_a_bad_link_says_why_and_leads_back(refused_page):
    for address, cause in [
        ("/play/spyder", "There is no game"),
        ("/play/klondike?option=draw:2", "Choose from 1, 3"),
        ("/play/klondike?seed=<b>", "<b>"),
        ("/play/golf?seed=1&winnable=true", "not both"),
    ]:
        refused_page.goto(address)
        expect(refused_page.locator("main")).to_contain_text(cause)
        expect(refused_page.locator('main a[href="/"]:visible').first).to_be_visible()


def test_somebody_elses_game_opens_as_a_replay(page, new_page):
    table = Table.deal(page, "golf", "52")
    stranger = new_page().request
    assert stranger.get(page.url).status == 404
    page.request.patch(f"/api/games/{table.id}", data={"shared": True})
    answer = stranger.get(page.url, max_redirects=0)
    assert answer.headers["location"] == f"/games/{table.id}/replay"


def test_a_new_deal_asks_gives_up_and_keeps_the_options(page):
    table = Table.deal(page, "klondike", "28", draw="3")
    table.play("draw")
    # N lies beside M, and Enter follows M.
    page.keyboard.press("n")
    expect(table.button("Keep playing")).to_be_focused()
    page.get_by_text("Advanced").click()
    page.get_by_label("Vegas").click()
    table.button("Keep playing").press("Enter")
    assert table.stored()["status"] == "playing"
    table.button("New deal").click()
    expect(page.get_by_label("Vegas")).not_to_be_checked()
    table.button("Give up and deal").click()
    dealt = next_table(table).stored()
    assert table.stored()["status"] == "lost"
    assert (dealt["options"]["draw"], dealt["ranked"], dealt["version"]) == ("3", True, 0)


def test_an_untouched_game_is_not_asked_about_and_its_options_can_be_changed(page):
    table = Table.deal(page, "klondike", "28", autoplay="safe")
    assert table.stored()["moves"] > 0
    expect(page.locator("#moves")).to_have_text("0")
    table.button("New deal").click()
    table = next_table(table)
    table.button("More").click()
    table.button("Change options and deal").click()
    page.get_by_text("Advanced").click()
    page.get_by_label("Vegas").click()
    table.button("Deal").click()
    assert next_table(table).stored()["options"]["scoring"] == "vegas"
    page.goto("/")
    expect(page.locator(".banner").get_by_role("button", name="options")).to_contain_text(
        "Scoring: Vegas"
    )


def test_a_restart_is_the_same_deal_unranked_and_a_winnable_one_still_follows(page):
    page.goto("/play/golf?winnable=true")
    table = Table(page)
    table.button("Restart").click()
    expect(page.locator("#message")).to_have_text("This is already the start of the deal.")
    assert (table.stored()["status"], table.stored()["ranked"]) == ("playing", True)
    dealt = table.shown()
    table.play("draw")
    table.button("Restart").click()
    table.button("Play this deal again").click()
    table = next_table(table)
    assert (table.shown(), table.stored()["ranked"]) == (dealt, False)
    table.button("Restart").click()
    table = next_table(table)
    table.button("New deal").click()
    assert next_table(table).stored()["winnable"]


def test_a_game_that_is_sure_to_win_keeps_its_finish_and_is_left_as_a_win(page):
    seed, moves = won_until("freecell", lambda view: view["can_finish"])
    table = Table.deal(page, "freecell", seed, made=moves[:-1])
    table.send(moves[-1:])
    page.keyboard.press("r")
    expect(page.locator("#message")).to_have_text("There is nothing to redo.")
    line, finish = table.box("#message"), table.button("Finish").bounding_box()
    assert line["y"] + line["height"] <= finish["y"]
    table.button("Finish").click(trial=True)
    table.button("New deal").click()
    next_table(table)
    assert table.stored()["status"] == "won"


def test_a_pause_hides_the_cards_and_changes_nothing(page):
    table = Table.deal(page, "poker", "15")
    expect(page.get_by_text("There is no undo.", exact=True)).to_be_visible()
    table.play("9S-t1")
    before = table.stored()
    table.button("More").click()
    table.button("Pause").click()
    expect(page.locator(card("9S"))).to_be_hidden()
    table.button("Continue").click()
    expect(page.locator(card("9S"))).to_be_visible()
    assert table.stored() == before
    page.click("#score")
    expect(page.get_by_role("row", name="Full house")).to_contain_text("25")


def test_a_dead_end_offers_an_ending(page):
    table = Table.deal(page, "golf", "52")
    table.send(dead_end("golf", "52"))
    prompt = page.locator('[data-for="stuck"]')
    expect(prompt.get_by_role("button")).to_have_text(["Go back", "New deal", "End the game"])
    table.button("Undo").click()
    expect(prompt).to_be_hidden()
    table.button("Redo").click()
    table.button("End the game").click()
    table.button("Keep playing").click()
    assert table.stored()["status"] == "playing"
    table.button("End the game").click()
    table.button("End game").click()
    expect(page.get_by_role("heading", name="Game over")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_text("No moves left")).to_be_visible()
    expect(page.locator("#final-score")).to_have_text(str(table.stored()["score"]))
    page.keyboard.press("Escape")
    table.button("More").click()
    leaderboard = page.get_by_role("link", name="Leaderboard")
    expect(leaderboard).to_have_attribute("href", "/leaderboard?game=golf&option=wrap:no")
    table.button("Challenge a friend").click()
    page.wait_for_url("**/challenges/*")


def test_a_reload_during_the_finish_shows_the_win(new_page):
    page = new_page(moving=True)
    seed, moves = won_until("freecell", lambda view: view["can_finish"])
    table = Table.deal(page, "freecell", seed, made=moves)
    table.button("Finish").click()
    table.saved(len(moves) + 1)
    page.reload()
    Table(page).assert_won()
    expect(page.locator('[data-pile^="f"] [data-card]')).to_have_count(52)


def test_the_introduction_shows_on_the_first_visit_only(page):
    table = Table.deal(page, "klondike", "28", introduced=False)
    intro = page.get_by_role("region", name="Your first game")
    intro.get_by_role("button", name="How to play").click()
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_count(3)
    table.button("Back to the game").click()
    with page.expect_response("**/api/settings"):
        table.play("AD-f")
    page.reload()
    Table(page)
    expect(intro).to_be_hidden()
    expect(page.locator(".hinted")).to_have_count(0)


def test_settings_show_at_once_and_are_kept(page):
    table = Table.deal(page, "klondike", "28")

    def assert_changed():
        (first, _), (last, _) = table.centres(card("7H"), card("3C"))
        assert first > last
        expect(page.locator("html")).to_have_attribute("data-large-print", "true")
        expect(table.button("Undo")).to_have_css("font-size", "17.5px")
        expect(page.locator("#score")).to_be_hidden()
        expect(page.locator("#clock")).to_be_hidden()
        expect(page.locator("html")).to_have_attribute("data-four-colours", "true")
        expect(page.locator(f"{pile('s')} use").last).to_have_attribute(
            "href", re.compile("stars$")
        )

    table.button("Settings").click()
    for label in (
        "Left-handed",
        "the score",
        "the clock",
        "Four-colour",
        "Sounds",
        "Large print",
        "Stars",
        "Classic",
    ):
        with page.expect_response("**/api/settings"):
            page.get_by_label(label).click()
    assert_changed()
    page.reload()
    table = Table(page)
    assert_changed()
    table.play("draw")
    assert table.shown()["f2"] == ["AD"]


def test_the_clock_is_the_servers(page):
    table = Table.deal(page, "golf", "52")
    page.clock.set_fixed_time("2001-01-01")
    table.play("draw")
    page.reload()
    Table(page)
    page.clock.set_fixed_time("2001-01-02")
    # A pause counts for a minute at most.
    expect(page.locator("#clock")).to_have_text("1:00")


def test_every_sound_is_heard_and_none_is_loud(page):
    Table.deal(page, "golf", "52")
    peaks = page.evaluate("""async () => {
        const { sprite } = JSON.parse(document.getElementById("setup").textContent);
        const { perform } = await import(sprite.replace("cards.svg", "js/table/sounds.js"));
        const peaks = {};
        for (const name of ["place", "draw", "home", "riffle", "refusal", "win"]) {
            const context = new OfflineAudioContext(1, 88200, 44100);
            perform(context, name);
            const samples = (await context.startRendering()).getChannelData(0);
            peaks[name] = samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)));
        }
        return peaks;
    }""")
    assert all(0.03 < peak < 0.4 for peak in peaks.values()), peaks


def test_a_press_wakes_audio_that_the_system_has_suspended(page):
    page.request.patch("/api/settings", data={"sound": True})
    table = Table.deal(page, "klondike", "28")
    table.play("draw")
    page.evaluate("""async () => {
        const sounds = await import(document.querySelector('[href$="/sounds.js"]').href);
        window.audio = sounds.wakeAudio();
        await audio.resume();
        await audio.suspend();
    }""")
    # The bare felt makes no sound, so only the press itself can wake it.
    board = table.box("#board")
    page.mouse.click(board["x"] + 5, board["y"] + board["height"] - 5)
    wait_for(lambda: page.evaluate("audio.state") == "running")
