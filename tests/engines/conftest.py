"""Firefox and WebKit, driven by Selenium, against a real server."""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver

from tests.support.server import serving

_NO_PHONING_HOME = {
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
}


def program(name):
    """Named outright, so that Selenium never goes to download one."""
    found = shutil.which(name)
    assert found, f"{name} was not found: see .ci/run for how to install it"
    return found


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program(os.environ.get("FIREFOX", "firefox-esr"))
    options.add_argument("-headless")
    for name, value in _NO_PHONING_HOME.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    assert "DISPLAY" in os.environ, "WebKit needs a screen: run the tests under xvfb-run"
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit*gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program("WebKitWebDriver")))


@pytest.fixture
def server(tmp_path):
    with serving(tmp_path) as server:
        yield server


@pytest.fixture(params=[firefox, webkit])
def driver(request):
    with request.param() as driver:
        driver.set_window_size(1100, 860)
        yield driver
