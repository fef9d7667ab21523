import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from app.rules.games import game_for
from tests.support import review_cases
from tests.support.browsing import DESKTOP, PHONE, assert_accessible
from tests.support.client import Client, ok
from tests.support.racing import game_in, open_race
from tests.support.reviewing import BLUNDER
from tests.support.server import wait_for
from tests.support.table import Table
from tests.support.wins import known_win

SEED, WINNING = known_win("golf")
SPOILED = [*WINNING[:4], *["draw"] * 15, "resign"]


@pytest.fixture
def ann(server):
    with Client(server.url) as client:
        yield client


@pytest.fixture
def page_of(new_page, server):
    def open_as(client, path, device=DESKTOP, **options):
        page = new_page(device, **options)
        cookies = [{"name": n, "value": v, "url": server.url} for n, v in client.cookies.items()]
        page.context.add_cookies(cookies)
        page.goto(path)
        return page

    return open_as


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_waste(within, card):
    expect(within.locator('[data-pile="w"] [data-card]').last).to_have_attribute("data-card", card)


def test_a_replay_steps_scrubs_plays_and_leads_to_a_new_game(ann, page_of):
    game = ann.win(ann.deal("golf", seed=SEED))
    page = page_of(ann, f"/games/{game['id']}/replay")
    expect(page.locator("#findings")).to_contain_text("A good player wins this deal")
    press(page, "Step forward")
    page.keyboard.press("ArrowRight")
    expect_waste(page, "3D")
    page.get_by_role("button", name="4 Ace of diamonds to waste").click()
    expect_waste(page, "AD")
    page.get_by_role("slider").fill("44")
    page.get_by_label("Speed").select_option("8")
    press(page, "Play")
    expect(page.locator(".screen-figures")).to_contain_text("Score 37")
    expect(page.get_by_role("button", name="Play on from here")).to_be_disabled()

    with page.expect_download() as download:
        page.get_by_role("link", name="Download the game").click()
    assert download.value.path().read_text().startswith("Game: golf\n")
    page.get_by_role("slider").fill("3")
    press(page, "Play on from here")
    stored = Table(page).stored()
    assert (stored["version"], stored["piles"]["w"][-1], stored["ranked"]) == (3, "2S", False)


def test_a_review_opens_on_the_mistake_and_lets_it_be_tried_again(ann, page_of):
    game = ann.play(ann.deal("tripeaks", seed=BLUNDER.seed), *BLUNDER.moves)
    page = page_of(ann, f"/games/{game['id']}/replay", PHONE)
    slider, before = page.get_by_role("slider"), str(BLUNDER.version - 1)
    expect(page.locator("#summary")).to_contain_text(f"Move {BLUNDER.version} was a mistake")
    expect(page.locator("#findings")).to_be_in_viewport(ratio=1)
    expect(page.locator(".hint-reason")).to_have_text(["Mistake", "Better"])
    expect(slider).to_have_value(before)
    expect(page.locator("#chance")).to_have_text("100%")
    expect(page.locator(f'.hinted.marked[data-card="{BLUNDER.better[:2]}"]')).to_be_visible()
    expect(page.locator(".mistake").first).to_have_text(f"{BLUNDER.version} Draw")
    review = ann.read(f"/games/{game['id']}/review")
    expect(page.locator(".losing")).to_have_text(f"{review['losing_move']} Draw")
    strip = page.locator("#strip i").evaluate_all("runs => runs.map(run => run.dataset.verdict)")
    assert strip == ["winnable", "unwinnable"]
    for device in (DESKTOP, PHONE):
        page.set_viewport_size(device["viewport"])
        expect(page.locator("#findings")).to_be_in_viewport(ratio=1)
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    width = page.locator("#plot").bounding_box()["width"]
    page.locator("#plot").click(position={"x": width * 2 / len(BLUNDER.moves), "y": 20})
    expect(slider).to_have_value("2")
    expect(page.locator("#chance")).to_have_text(f"{review['chances'][2]:.0%}")
    page.get_by_label("Show hidden cards").check()
    expect(page.locator('[data-pile="t1"] .revealed')).to_have_attribute(
        "data-card", game_for("tripeaks").start(BLUNDER.seed).top("t1")
    )
    expect(page.locator("#stock-order")).to_be_visible()
    page.get_by_label("Show hidden cards").uncheck()
    expect(page.locator(".revealed")).to_have_count(0)

    press(page, "Watch a win")
    press(page, "To the end")
    expect(page.locator('[data-pile^="t"] [data-card]')).to_have_count(0)
    press(page, "Back to the game")
    expect(slider).to_have_attribute("max", str(len(BLUNDER.moves)))
    expect(slider).to_have_value(before)
    press(page, "Try that position again")
    assert ann.play(Table(page).stored(), BLUNDER.better)["status"] == "won"


@pytest.mark.long
def test_the_words_the_arrows_and_the_second_try_follow_the_selected_mistake(ann, page_of):
    record = (review_cases.CASES / "tripeaks-apart.txt").read_text()
    # Playwright has this thread's event loop.
    with ThreadPoolExecutor() as other:
        found = other.submit(
            review_cases.review, "tripeaks-apart", {16: "6S-w", 29: "4C-w"}
        ).result()
    game, page = ok(ann.post("/records", content=record), 201), page_of(ann, "/rules", PHONE)
    page.route("**/review", lambda route: route.fulfill(json=found.model_dump(mode="json")))
    page.goto(f"/games/{game['id']}/replay")
    expect(page.locator("#summary")).to_have_text("Bad luck: move 18 lost the game.")
    press(page, "Move 29")
    expect(page.locator("#summary")).to_contain_text("already lost")
    expect(page.locator("#review .actions button:visible")).to_have_count(0)
    press(page, "Move 16")
    expect(page.locator('.hinted[data-card="6S"]')).to_be_visible()
    expect(page.locator("#fall")).to_be_empty()
    press(page, "Try that position again")
    win = map(str, found.moments[1].continuation.line())
    assert ann.play(Table(page).stored(), *win)["status"] == "won"


def test_ideas_are_tried_by_finger_and_key_and_judged_and_then_left(ann, page_of):
    game = ann.play(ann.deal("golf", seed=SEED), *SPOILED)
    page = page_of(ann, f"/games/{game['id']}/replay", PHONE, tolerate="ERR_|net::")
    slider, verdict = page.get_by_role("slider"), page.locator("#side-verdict")
    expect(page.locator("#summary")).to_contain_text("lost the game")
    slider.fill("1")
    first = WINNING[1].split("-")[0]

    def middle(selector):
        box = page.locator(selector).last.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    page.locator(".screen").scroll_into_view_if_needed()
    finger = page.context.new_cdp_session(page)
    for kind, at in (
        ("Start", f'[data-card="{first}"]'),
        ("Move", '[data-pile="w"] .card'),
        ("End", ""),
    ):
        points = [dict(zip("xy", middle(at), strict=True))] if at else []
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(verdict).to_have_text("This can still be won.")
    expect_waste(page, first)
    assert_accessible(page)
    # Faster than the server answers.
    for _ in range(15):
        page.touchscreen.tap(*middle('[data-pile="s"]'))
    expect(slider).to_have_value("16")
    expect(verdict).to_have_text("This cannot be won.")

    slider.fill("1")
    page.route("**/variation", lambda route: route.abort(), times=1)
    page.locator(".board [tabindex]").press("d")
    expect(page.locator("#notice")).to_contain_text("cannot be reached")
    expect_waste(page, first)
    press(page, "Show how")
    press(page, "To the end")
    expect(verdict).to_have_text("This line wins.")
    press(page, "Back to the game")
    expect(slider).to_have_attribute("max", str(len(SPOILED)))
    expect(slider).to_have_value("1")


def test_an_idea_can_redeal_where_there_is_no_stock_to_tap(ann, page_of):
    game = ann.play(ann.deal("la-belle-lucie", seed="1"), "resign")
    (*_, top) = ann.play(ann.deal("la-belle-lucie", seed="1"), "redeal")["piles"]["t1"]
    page = page_of(ann, f"/games/{game['id']}/replay", PHONE, tolerate="ERR_|net::")
    expect(page.locator("#moves li")).to_have_count(2)
    press(page, "Redeal")
    expect(page.locator("#side-line")).to_be_visible()
    expect(page.locator('[data-pile="t1"] [data-card]').last).to_have_attribute("data-card", top)


def test_a_shared_link_lets_others_watch_and_names_stay_text(ann, page_of, new_page):
    ann.register("<i>replayed</i>")
    game = ann.play(ann.deal("golf", seed=SEED), "draw", "resign")
    page = page_of(ann, f"/games/{game['id']}/replay")
    stranger = new_page(tolerate="404")
    assert stranger.goto(page.url).status == 404
    page.get_by_label("Anybody with the link").check()
    link = page.get_by_label("Link to this replay")
    expect(link).to_be_visible()
    stranger.goto(link.input_value())
    expect(stranger.locator(".lead")).to_contain_text("<i>replayed</i>")
    expect(stranger.get_by_label("Anybody with the link")).to_have_count(0)
    press(stranger, "Play this deal again")
    assert Table(stranger).stored()["seed"] == SEED


def test_a_race_is_replayed_side_by_side_once_it_is_over(ann, page_of, server):
    with Client(server.url) as bob:
        race = open_race(ann, bob)
        ok(ann.post(f"{race}/start"))
        wait_for(lambda: ann.read(race)["game_id"])
        assert bob.get(f"{server.url}{race}/replay").status_code == 409
        ends = [
            racer.play(game_in(race, racer), *["draw"] * draws, "resign")
            for racer, draws in ((ann, 1), (bob, 2))
        ]
    page = page_of(ann, f"{race}/replay")
    expect(page.get_by_role("slider")).to_have_attribute("max", "5")
    press(page, "To the end")
    for end in ends:
        expect_waste(page.locator(f'[data-game="{end["id"]}"]'), end["piles"]["w"][-1])
    assert_accessible(page)


def test_a_challenge_is_replayed_side_by_side_after_ones_own_try(ann, page_of, server):
    sent = ann.play(ann.deal("golf", seed=SEED), "draw", "resign")
    here = f"/challenges/{ok(ann.ask(sent, 'challenge'), 201)['id']}"
    with Client(server.url) as bob:
        answer = ok(bob.post(f"{here}/accept"), 201)
        assert bob.get(f"{server.url}{here}/replay").status_code == 409
        bob.play(answer, "resign")
        page = page_of(bob, f"{here}/replay")
    expect(page.locator('.screen [data-pile="s"]')).to_have_count(2)


def test_an_undecided_review_offers_another_look(ann, page_of):
    game = ann.play(ann.deal("golf", seed=SEED), *SPOILED)
    page = page_of(ann, "/healthz")
    undecided = {"deal": "unknown", "losing_move": None, "continuation": None, "undecided": 21}
    undecided |= {
        "verdicts": ["unknown"] * 21,
        "chances": [0.1] * 21,
        "mistakes": [],
        "moments": [],
    }
    undecided |= {"cause": None, "summary": "", "explanation": "The solver could not tell."}
    page.route("**/review", lambda route: route.fulfill(json=undecided), times=1)
    page.goto(f"/games/{game['id']}/replay")
    expect(page.locator("#findings")).to_contain_text("could not tell")
    with page.expect_request(lambda request: request.method == "POST"):
        press(page, "Look again, for longer")
    expect(page.locator("#strip i")).to_have_count(2)
    expect(page.locator("#ask-again")).to_be_hidden()


def test_twins_are_replayed_and_named_without_their_copy(ann, page_of):
    dealt = ann.deal("spider", seed=1)
    tops = [cards[-1][:2] for cards in dealt["piles"].values() if cards]
    move = next(move for move in dealt["legal"] if tops.count(move[:2]) > 1)
    game = ann.play(dealt, move)
    page = page_of(ann, f"/games/{game['id']}/replay", PHONE)
    press(page, "To the end")
    words = re.compile(r"^\w+ of spades from column \d+ to column \d+$")
    expect(page.locator(".screen-move")).to_have_text(words)
    moved = page.locator(f'[data-pile="{move.split("-")[1]}"] [data-card]').last
    expect(moved).to_have_attribute("data-card", move.split("-")[0])
