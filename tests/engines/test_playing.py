"""A short game in the engines that the rest of the browser tests do not use."""

import io

import pytest
from PIL import Image
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from tests.support.client import Client
from tests.support.server import wait_for
from tests.support.table import card, pile

pytestmark = pytest.mark.engines

_BOX = """const { left, top, right, bottom } = arguments[0].getBoundingClientRect();
    return [left, top, right, bottom].map(edge => Math.round(edge * devicePixelRatio));"""
_STILL = "return document.getAnimations().every(a => a.playState !== 'running')"


class Visitor:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector):
        def shown():
            found = self.driver.find_elements(By.CSS_SELECTOR, selector)
            return next((element for element in found if element.is_displayed()), None)

        return wait_for(shown)

    def saved(self, version):
        self.find(f'#table[data-sync^="saved"][data-version="{version}"]')
        wait_for(lambda: self.driver.execute_script(_STILL))

    def share(self, selector, is_wanted):
        """How much of an element, as it is on the screen, has such a colour."""
        box = self.driver.execute_script(_BOX, self.find(selector))
        screen = Image.open(io.BytesIO(self.driver.get_screenshot_as_png()))
        picture = screen.convert("RGB").crop(box)
        area = picture.width * picture.height
        return sum(n for n, colour in picture.getcolors(area) if is_wanted(*colour)) / area

    def sees_a_red_card(self, selector):
        wait_for(
            lambda: self.share(selector, is_red) > 0.02 and self.share(selector, is_pale) > 0.3
        )


def is_red(red, green, blue):
    return red > 150 and max(green, blue) < 90


def is_pale(*colour):
    return min(colour) > 215


def test_cards_are_painted_and_a_drag_an_undo_a_dialog_and_a_replay_work(driver, server):
    ann = Visitor(driver)
    driver.get(f"{server.url}/play/freecell?seed=617")
    ann.saved(0)
    table_url = driver.current_url
    cookies = {cookie["name"]: cookie["value"] for cookie in driver.get_cookies()}
    with Client(server.url, cookies=cookies) as api:
        game = api.read(f"/games/{table_url.rpartition('/')[2]}")
        column, red = next(
            (name, cards[-1])
            for name, cards in game["piles"].items()
            if cards and cards[-1][1] in "DH" and f"{cards[-1]}-c" in "".join(game["legal"])
        )
        ann.sees_a_red_card(card(red))

        hand = ActionChains(driver, duration=60).click_and_hold(ann.find(card(red)))
        hand.move_by_offset(15, -15).move_to_element(ann.find(pile("c2"))).release().perform()
        ann.saved(1)
        assert api.reload(game)["piles"]["c2"] == [red]
        ann.sees_a_red_card(f"{pile('c2')} {card(red)}")

        ann.find('.tool[data-action="undo"]').click()
        ann.saved(2)
        ann.find(f"{pile(column)} {card(red)}")
        assert api.reload(game)["piles"] == game["piles"]

        ann.find('[data-action="settings"]').click()
        wait_for(lambda: ann.share("dialog[open]", is_pale) > 0.6)
        ActionChains(driver).send_keys(Keys.ESCAPE).perform()
        wait_for(lambda: not driver.find_elements(By.CSS_SELECTOR, "dialog[open]"))

        api.play(api.reload(game), f"{red}-c1", "resign")

    driver.get(f"{table_url}/replay")
    wait_for(lambda: ann.find("#scrubber").get_attribute("max") != "0")
    # The review moves the buttons as it arrives, and may go to a move of its own.
    ann.find("#strip-key")
    ann.find("#last").click()
    ann.sees_a_red_card(f"{pile('c1')} {card(red)}")
    ann.find("#first").click()
    ann.find(f"{pile(column)} {card(red)}")
    ann.find("#play").click()
    ann.find(f"{pile('c1')} {card(red)}")
