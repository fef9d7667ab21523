"""Tables without animation, and a hold on their moves."""

import pytest

from tests.support.table import STILL

# What the browser itself logs for a refused or failed request.
FAILED_REQUEST = "Failed to load resource"


@pytest.fixture
def page(new_page):
    return new_page(**STILL)


@pytest.fixture
def refused_page(new_page):
    """For a test that has requests refused or cut off on purpose."""
    return new_page(tolerate=FAILED_REQUEST, **STILL)
