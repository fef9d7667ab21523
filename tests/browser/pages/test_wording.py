import pytest

from app.values import ordinal, percent
from app.web.formatting import address, duration, variant


@pytest.mark.parametrize(
    ("write", "value", "text"),
    [
        (duration, 59.9, "0:59"),
        (duration, 3725, "1:02:05"),
        (percent, 0, "0%"),
        (percent, 0.001, "1%"),
        (percent, 0.999, "99%"),
        (percent, 1, "100%"),
        (ordinal, 2, "2nd"),
        (ordinal, 112, "112th"),
    ],
)
def test_figures(write, value, text):
    assert write(value) == text


def test_options_are_named_by_their_preset_or_by_what_is_unusual():
    assert variant("pyramid", {"goal": "pyramid", "passes": "3"}) == "Relaxed"
    assert variant("pyramid", {"passes": "1"}) == "Passes: One"
    assert variant("golf", {}) == ""


def test_an_address_leaves_out_what_is_not_set():
    query = {"game": None, "pure": True, "winnable": False, "option": ["draw:3", "a&b"]}
    assert address("/x", query, page=2) == "/x?pure=true&option=draw:3&option=a%26b&page=2"
