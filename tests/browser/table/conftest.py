import pytest

# What the browser itself logs for a refused or failed request.
FAILED_REQUEST = "Failed to load resource"


@pytest.fixture
def refused_page(new_page):
    """For a test that has requests refused or cut off on purpose."""
    return new_page(tolerate=FAILED_REQUEST)
